import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils'
import type * as Engine from '@prisma/schema-engine-wasm'
import type pg from 'pg'

const SCHEMA = fileURLToPath(new URL('../prisma/schema.prisma', import.meta.url))
const BINDINGS = '@prisma/schema-engine-wasm/schema_engine_bg'
const CATALOG_CHAR_TYPE = 18
const TEXT_TYPE = 25

async function loadEngine(): Promise<typeof Engine> {
  const bindings = await import(BINDINGS)
  const wasm = await readFile(
    createRequire(import.meta.url)
      .resolve(BINDINGS)
      .replace(/\.js$/, '.wasm'),
  )
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings })
  bindings.__wbg_set_wasm(instance.exports)
  ;(instance.exports.__wbindgen_start as () => void)()
  return bindings
}

/** The adapter cannot read the catalog's one-byte "char" type, so it is passed off as text and relabelled after. */
function teachCatalogTypes(adapter: Awaited<ReturnType<PrismaPg['connect']>>): void {
  const pool = adapter.underlyingDriver()
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>
  const queryRaw = adapter.queryRaw.bind(adapter)
  let charColumns: number[] = []
  pool.query = (async (...args: unknown[]) => {
    const result = await query(...args)
    charColumns = (result.fields ?? []).flatMap((field, index) =>
      field.dataTypeID === CATALOG_CHAR_TYPE ? [index] : [],
    )
    for (const field of result.fields ?? [])
      if (field.dataTypeID === CATALOG_CHAR_TYPE) field.dataTypeID = TEXT_TYPE
    return result
  }) as typeof pool.query
  adapter.queryRaw = async (sql) => {
    const result = await queryRaw(sql)
    for (const index of charColumns) result.columnTypes[index] = ColumnTypeEnum.Character
    return result
  }
}

/** The SQL that would bring a database in line with schema.prisma, or null when they agree. */
export async function schemaDiff(databaseUrl: string): Promise<string | null> {
  const factory = new PrismaPg({ connectionString: databaseUrl })
  const adapter = await factory.connect()
  teachCatalogTypes(adapter)
  factory.connect = async () => adapter
  try {
    const content = await readFile(SCHEMA, 'utf8')
    const files = [{ path: SCHEMA, content }]
    const { SchemaEngine } = await loadEngine()
    const engine = await SchemaEngine.new(
      { datamodels: [[SCHEMA, content]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    )
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    return exitCode === 0 ? null : (stdout ?? '')
  } finally {
    await adapter.dispose()
  }
}
