import { Refusal } from '@/lib/core/errors'
import type { Database } from '@/lib/db/client'
import { type Edition, latestEdition } from '@/lib/queries/edition'

export async function requireEdition(db: Database): Promise<Edition> {
  const edition = await latestEdition(db)
  if (!edition) throw new Refusal(503, 'not_published', 'The first run has not been published yet.')
  return edition
}
