import type { Database } from './client'
import { select } from './prepared'

/** Names the transactions that have ended. While it stays the same, no process has changed anything that can be read. */
export async function currentState(db: Database): Promise<string> {
  const [row] = await select<{ state: string }>(db)`SELECT pg_current_snapshot()::text AS state`
  return row?.state ?? ''
}
