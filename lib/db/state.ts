import type { Database } from './client'
import { lookUp } from './look-up'

/** Names the transactions that have ended. While it stays the same, no process has changed anything that can be read. */
export async function currentState(db: Database): Promise<string> {
  const [row] = await lookUp<{ state: string }>(db)`SELECT pg_current_snapshot()::text AS state`
  return row?.state ?? ''
}
