import { perProcess } from '@/lib/core/per-process'
import type { Database } from '@/lib/db/client'
import { FragmentIndex } from './fragments'
import { loadPostings } from './kept-postings'
import type { Postings } from './postings'

const idIndexes = perProcess('id indexes', () => new WeakMap<Postings, Promise<FragmentIndex>>())

/** The ids that have a fragment in lower case, in order. */
export async function findIdsHaving(db: Database, fragment: string): Promise<string[]> {
  const postings = await loadPostings(db)
  const index =
    idIndexes.get(postings) ?? FragmentIndex.of(postings.documents.map(({ id }) => id.toLowerCase()))
  idIndexes.set(postings, index)
  return (await index).having([fragment]).map((place) => postings.at(place).id)
}
