import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { loadPostings } from './kept-postings'
import { keysToMend } from './spelling'

const COMPLETIONS = 40
const NEIGHBOURS = 2000

/** A word, with how many services use any form of it. */
export interface Entry {
  word: string
  stem: string
  services: number
}

type Stemmed = Omit<Entry, 'services'>

/** The counts are the published run's, also while the next is being indexed. */
async function counted(db: Queries, loading: Promise<Stemmed[]>): Promise<Entry[]> {
  const [postings, words] = await Promise.all([loadPostings(db), loading])
  return words.map(({ word, stem }) => ({ word, stem, services: postings.countOf(postings.numberOf(stem)) }))
}

/** All that the index knows of some words, whether it has them or not. Stop words are left out. */
export async function lookUpWords(db: Queries, words: string[]): Promise<Map<string, Entry>> {
  const stemmed = lookUp<Stemmed>(db)`
    SELECT word, stem FROM unnest(${[...new Set(words)]}::text[]) AS word, unnest(ts_lexize('english_stem', word)) AS stem`
  return new Map((await counted(db, stemmed)).map((entry) => [entry.word, entry]))
}

/**
 * The words in use that any of these may be the start or a misspelling of, among others.
 * Each key is looked up alone: given hundreds at once, the planner would read the whole table.
 */
export async function findNeighbours(db: Queries, words: string[]): Promise<Entry[]> {
  const near = lookUp<Stemmed>(db)`
    SELECT following.* FROM unnest(${words}::text[]) AS start, LATERAL (
      SELECT word, stem FROM search_words WHERE word > start ORDER BY word LIMIT ${COMPLETIONS}) AS following
    WHERE starts_with(word, start)
    UNION SELECT keyed.* FROM unnest(${words.flatMap(keysToMend)}::text[]) AS key, LATERAL (
      SELECT word, stem FROM search_words WHERE near_keys @> ARRAY[key] OFFSET 0) AS keyed
    ORDER BY word`
  return (await counted(db, near))
    .filter(({ services }) => services > 0)
    .sort((one, other) => other.services - one.services)
    .slice(0, NEIGHBOURS)
}
