import type { Queries } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import { keysToMend } from './spelling'

const COMPLETIONS = 40
const NEIGHBOURS = 2000

/** A word, with how many services use any form of it. */
export interface Entry {
  word: string
  stem: string
  services: number
}

/** All that the index knows of some words, whether it has them or not. Stop words are left out. */
export async function lookUpWords(db: Queries, words: string[]): Promise<Map<string, Entry>> {
  const entries = await select<Entry>(db)`
    SELECT word, own.stem, coalesce((SELECT services FROM search_stems WHERE stem = own.stem), 0) AS services
    FROM unnest(${[...new Set(words)]}::text[]) AS word, unnest(ts_lexize('english_stem', word)) AS own (stem)`
  return new Map(entries.map((entry) => [entry.word, entry]))
}

/**
 * The words in use that any of these may be the start or a misspelling of, among others.
 * Each key is looked up alone: given hundreds at once, the planner would read the whole table.
 */
export function findNeighbours(db: Queries, words: string[]): Promise<Entry[]> {
  return select<Entry>(db)`
    SELECT word, stem, services FROM (
      SELECT following.* FROM unnest(${words}::text[]) AS start, LATERAL (
        SELECT word, stem FROM search_words WHERE word > start ORDER BY word LIMIT ${COMPLETIONS}) AS following
      WHERE starts_with(word, start)
      UNION SELECT keyed.* FROM unnest(${words.flatMap(keysToMend)}::text[]) AS key, LATERAL (
        SELECT word, stem FROM search_words WHERE near_keys @> ARRAY[key] OFFSET 0) AS keyed) AS near,
    LATERAL (SELECT services FROM search_stems WHERE stem = near.stem OFFSET 0) AS counted
    ORDER BY services DESC, word LIMIT ${NEIGHBOURS}`
}
