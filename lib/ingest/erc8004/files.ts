import pLimit from 'p-limit'
import { chunked } from '@/lib/core/collections'
import { MINUTE_MS } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import { allowanceOf, type FetchedFile, fetchFiles } from './file-host'
import { IPFS } from './file-source'
import type { Cursor, StageContext, StagePage } from './stage'

/** No host is begun after this much of a chain's sweep has gone on files. */
const NIGHT_MS = 20 * MINUTE_MS
const PAGE = { hosts: 500, files: 5000, ms: 3 * MINUTE_MS }
const ROWS_PER_UPDATE = 500

// Content on IPFS cannot change, so once read it is not asked for again.
const MAY_CHANGE = Prisma.sql`(file_host <> ${IPFS} OR file IS NULL)`

/** The hosts that have not been asked tonight, the longest waiting first, each with the files whose turn it is. */
function dueFiles({ db, chain, config, run }: StageContext): Promise<{ host: string; uris: string[] }[]> {
  const budgetOf = (host: string): number =>
    Math.min(config.hostBudget * allowanceOf(host).budgets, PAGE.files)
  return db.$queryRaw`
    WITH hosts AS (
      SELECT file_host AS host, max(file_tried_at) AS asked_at,
        least(count(DISTINCT uri) FILTER (WHERE ${MAY_CHANGE}),
          CASE file_host WHEN ${IPFS} THEN ${budgetOf(IPFS)}::int ELSE ${budgetOf('')}::int END) AS size
      FROM identities WHERE network = ${chain} AND file_host IS NOT NULL
      GROUP BY file_host HAVING bool_or(${MAY_CHANGE}) AND coalesce(max(file_tried_at) < ${run.asOf}, true)
    ), page AS (
      SELECT *, sum(size) OVER (ORDER BY asked_at NULLS FIRST, host) - size AS files_before
      FROM hosts ORDER BY asked_at NULLS FIRST, host LIMIT ${PAGE.hosts})
    SELECT host, ARRAY(
      SELECT uri FROM identities WHERE network = ${chain} AND file_host = host AND ${MAY_CHANGE}
      GROUP BY uri ORDER BY min(coalesce(file_tried_at, '-infinity')), min(agent_id) LIMIT size) AS uris
    FROM page WHERE files_before < ${PAGE.files} ORDER BY files_before`
}

/** A failure keeps the last good file. */
async function storeFiles(db: Queries, { chain, run }: StageContext, fetched: FetchedFile[]): Promise<void> {
  for (const rows of chunked(fetched, ROWS_PER_UPDATE)) {
    await db.$executeRaw`
      UPDATE identities SET
        file = coalesce(got.file, identities.file), file_problem = problem, file_tried_at = ${run.asOf},
        file_read_at = CASE WHEN got.file IS NULL THEN file_read_at ELSE ${run.asOf} END
      FROM jsonb_to_recordset(${storableJson(rows)}::jsonb) AS got (uri text, file jsonb, problem text)
      WHERE network = ${chain} AND identities.uri = got.uri`
  }
}

/** Hosted files change with no event, so all are fetched in rotation. */
export async function refreshFiles(context: StageContext, { position }: Cursor): Promise<StagePage> {
  const due = position < NIGHT_MS ? await dueFiles(context) : []
  const startedAt = Date.now()
  const visits = await pLimit(context.config.probeConcurrency).map(due, ({ host, uris }) =>
    Date.now() - startedAt < PAGE.ms ? fetchFiles(context, host, uris) : [],
  )
  return {
    store: (db) => storeFiles(db, context, visits.flat()),
    changes: { position: position + Date.now() - startedAt },
    isDone: due.length === 0,
  }
}
