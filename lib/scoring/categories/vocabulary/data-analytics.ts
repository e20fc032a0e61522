import type { Keywords } from './keywords'

export const DATA_ANALYTICS: Keywords = {
  decisive: `
    sql, postgres, postgresql, mysql, mariadb, sqlite, mongodb, redis, valkey, cassandra, couchbase,
    couchdb, dynamodb, firestore, neo4j, clickhouse, duckdb, snowflake, bigquery, redshift, databricks,
    cockroachdb, influxdb, elasticsearch, opensearch, supabase, mssql, oracle database, pinecone,
    qdrant, weaviate, milvus, chromadb, pgvector, nosql, vector database, graph database,
    database query, query database, data warehouse, data lake, lakehouse, data pipeline, data catalog,
    data engineering, etl, dbt, business intelligence, tableau, power bi, powerbi, looker, metabase,
    amplitude, mixpanel, posthog, google analytics, product analytics, web analytics,
    data visualization, trino, apache spark, 数据库, database management, database schema,
    database operation, connect database, apache airflow, apache druid, apache kafka, lancedb, faiss,
    turso, tidb, singlestore, teradata, meilisearch, typesense, algolia, generate chart,
    generating chart, create chart, creating chart, chart generation, odbc, jdbc, sparql,
    key value store, data analytics, analytics platform, analytics data, data table, data modeling,
    data exploration, data transformation, csv file, query table, matomo, plausible analytics,
    superset, dremio, fivetran, airbyte, aws dynamodb, serverless postgres
  `,
  suggestive: `
    database, analytics, data analysis, querying data, query data, visualization, kafka, airflow,
    vector search, vector store, olap, data quality, data science, pandas, jupyter, db
  `,
  faint: `
    query, querying, table, schema, dataset, chart, dashboard, csv, migration, metric, data source,
    regression
  `,
}
