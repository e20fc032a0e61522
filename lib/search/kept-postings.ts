// Each web process keeps the search documents, and after a run reads only those that changed.
import { chunked } from '@/lib/core/collections'
import { perProcess } from '@/lib/core/per-process'
import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { select } from '@/lib/db/prepared'
import { pack, type StoredDocument, Vocabulary } from './packed'
import { Postings } from './postings'

const DOCUMENTS_PER_READ = 500
/** Stems that fell out of use keep their numbers, until they are this share of all and everything is read afresh. */
const MOST_UNUSED = 0.5

function isWorn(postings: Postings): boolean {
  const { stems } = postings.vocabulary
  return stems.filter((_, stem) => postings.countOf(stem) === 0).length > MOST_UNUSED * stems.length
}

async function refreshed(db: Queries, last: Postings | null): Promise<Postings> {
  const base = last && !isWorn(last) ? last : null
  const vocabulary = base?.vocabulary ?? new Vocabulary()
  const kept = new Map(base?.documents.map((document) => [document.id, document]))
  const current = await select<Pick<StoredDocument, 'id' | 'digest'>>(db)`
    SELECT service_id AS id, digest FROM search_documents ORDER BY service_id`
  const changed = current.filter(({ id, digest }) => kept.get(id)?.digest !== digest).map(({ id }) => id)
  if (base && changed.length === 0 && current.length === kept.size) return base

  for (const ids of chunked(changed, DOCUMENTS_PER_READ)) {
    const stored = await select<StoredDocument>(db)`
      SELECT service_id AS id, digest, owner, words::text, to_json(weights) AS weights, gist
      FROM unnest(${ids}::text[]) AS id, LATERAL (SELECT * FROM search_documents WHERE service_id = id OFFSET 0) AS stored`
    for (const document of stored) kept.set(document.id, pack(document, vocabulary))
  }
  return new Postings(
    current.flatMap(({ id }) => kept.get(id) ?? []),
    vocabulary,
  )
}

const shelves = perProcess(
  'search postings',
  () => new WeakMap<Queries, { version: string | null; postings: Promise<Postings> }>(),
)

/**
 * The documents as they stood when the latest run was first seen. The last id shows the progress of an index that is
 * being built for a run which was published without one.
 */
export async function loadPostings(db: Queries): Promise<Postings> {
  const [{ version } = { version: '' }] = await lookUp<{ version: string }>(db)`
    SELECT concat_ws(' ', (SELECT as_of FROM runs WHERE published_at IS NOT NULL ORDER BY id DESC LIMIT 1),
      (SELECT max(service_id) FROM search_documents)) AS version`
  const last = shelves.get(db)
  if (last?.version === version) return last.postings
  const postings = Promise.resolve(last?.postings.catch(() => null) ?? null).then((base) =>
    refreshed(db, base),
  )
  const shelf = { version: version as string | null, postings }
  shelves.set(db, shelf)
  postings.catch(() => {
    shelf.version = null
  })
  return postings
}
