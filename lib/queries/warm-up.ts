import type { Database } from '@/lib/db/client'
import { latestEdition } from './edition'
import { loadSearchable } from './searchable'

/** Reads what the process keeps of the latest run, if it has not yet, so that its first visitor need not wait. */
export async function warmUp(db: Database): Promise<void> {
  const edition = await latestEdition(db)
  if (edition) await loadSearchable(db, edition)
}
