import { chunked } from '@/lib/core/collections'
import { digestOf } from '@/lib/core/digest'
import type { Database, Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { storableJson } from '@/lib/db/storable'
import { ownerOf } from '@/lib/protocols/service-id'
import type { EndpointRecord } from '@/lib/ratings/records'
import { DOCUMENT_VERSION, documentOf, type Stems, withinRoom } from './document'
import { type Passage, passagesOf } from './passages'
import { nearKeysOf } from './spelling'
import { loadStems } from './stems'

const DOCUMENTS_PER_WRITE = 50

/** What a document is made from. */
export interface Draft {
  id: string
  digest: string
  passages: Passage[]
}

/** Writes the documents, and moves each stem's count by the difference. Gives the stems that fell out of use. */
async function writeDocuments(tx: Queries, drafts: Draft[], stems: Stems): Promise<string[]> {
  const rows = drafts.map(({ id, digest, passages }) => {
    const { positions, weights, gist } = documentOf(passages, stems)
    const words = Array.from(positions, ([stem, places]) => `'${stem}':${places}`).join(' ')
    return { service_id: id, owner: ownerOf(id), digest, words, weights, gist, passages }
  })
  const unused = await tx.$queryRaw<{ stem: string }[]>`
    WITH written AS (
      INSERT INTO search_documents
      SELECT * FROM json_populate_recordset(NULL::search_documents, ${storableJson(rows)}::json)
      ON CONFLICT (service_id) DO UPDATE SET (owner, digest, words, weights, gist, passages) =
        (excluded.owner, excluded.digest, excluded.words, excluded.weights, excluded.gist, excluded.passages)
      RETURNING words),
    moves AS (
      SELECT unnest(tsvector_to_array(words)) AS stem, 1 AS move FROM written
      UNION ALL SELECT unnest(tsvector_to_array(words)), -1 FROM search_documents
      WHERE service_id = ANY (${drafts.map(({ id }) => id)}::text[])),
    counted AS (
      INSERT INTO search_stems SELECT stem, sum(move) FROM moves GROUP BY stem HAVING sum(move) <> 0
      ON CONFLICT (stem) DO UPDATE SET services = search_stems.services + excluded.services
      RETURNING *)
    SELECT stem FROM counted WHERE services <= 0`
  return unused.map(({ stem }) => stem)
}

async function writeWords(tx: Queries, stems: Stems, unused: string[]): Promise<void> {
  const rows = Array.from(stems, ([word, stem]) => ({ word, stem, near_keys: nearKeysOf(word) }))
  if (unused.length > 0) {
    await tx.$executeRaw`DELETE FROM search_stems WHERE stem = ANY (${unused}::text[])`
    await tx.$executeRaw`DELETE FROM search_words WHERE stem = ANY (${unused}::text[])`
  }
  await tx.$executeRaw`
    INSERT INTO search_words
    SELECT * FROM json_populate_recordset(NULL::search_words, ${storableJson(rows)}::json) AS words
    WHERE (SELECT true FROM search_stems WHERE stem = words.stem)
    ON CONFLICT DO NOTHING`
}

function draftOf(id: string, endpoints: EndpointRecord[]): Draft {
  const passages = passagesOf(id, endpoints)
  return { id, passages, digest: digestOf(JSON.stringify([DOCUMENT_VERSION, ownerOf(id), passages])) }
}

/** A service's draft, or none if its document was made from the same. */
export function changedDraftOf(
  id: string,
  endpoints: EndpointRecord[],
  digests: Map<string, string>,
): Draft[] {
  const draft = draftOf(id, endpoints)
  return draft.digest === digests.get(id) ? [] : [draft]
}

/** The digests of the drafts that these services' documents were made from. */
export async function loadDigests(db: Queries, ids: string[]): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ id: string; digest: string }[]>`
    SELECT service_id AS id, digest FROM search_documents WHERE service_id = ANY (${ids}::text[])`
  return new Map(rows.map(({ id, digest }) => [id, digest]))
}

/** Call it in a transaction. */
export async function writeDrafts(tx: Queries, changed: Draft[]): Promise<void> {
  if (changed.length === 0) return
  // Counts are moved, not recounted, so writers take turns.
  await lockName(tx, 'search index')
  for (const some of chunked(changed, DOCUMENTS_PER_WRITE)) {
    const drafts = some.map((draft) => ({ ...draft, ...withinRoom(draft.passages) }))
    const stems = await loadStems(
      tx,
      drafts.flatMap(({ words }) => words),
    )
    await writeWords(tx, stems, await writeDocuments(tx, drafts, stems))
  }
}

/** Drops the documents of services that were regrouped away, and readies the indexes for reading. */
export async function settleSearchIndex(db: Database): Promise<void> {
  await db.$transaction(async (tx) => {
    const gone = await tx.$queryRaw<{ id: string }[]>`
      SELECT service_id AS id FROM search_documents
      WHERE NOT EXISTS (SELECT FROM endpoints WHERE service_id = search_documents.service_id)`
    if (gone.length === 0) return
    await writeDrafts(
      tx,
      gone.map(({ id }) => draftOf(id, [])),
    )
    await tx.searchDocument.deleteMany({ where: { serviceId: { in: gone.map(({ id }) => id) } } })
  })
  // Until the next vacuum, every misspelt word would be looked for in the index's list of new entries.
  await db.$executeRaw`SELECT gin_clean_pending_list('search_words_near_keys_idx')`
  await db.$executeRaw`ANALYZE search_documents (service_id), search_stems, search_words`
}
