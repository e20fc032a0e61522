import type { Queries } from '@/lib/db/client'
import type { Stems } from './document'

/** By PostgreSQL's English dictionary, which leaves a word of another script as it is. */
export async function loadStems(db: Queries, words: Iterable<string>): Promise<Stems> {
  const rows = await db.$queryRaw<{ word: string; stem: string }[]>`
    SELECT word, stem FROM unnest(${[...new Set(words)]}::text[]) AS word, unnest(ts_lexize('english_stem', word)) AS stem`
  return new Map(rows.map(({ word, stem }) => [word, stem]))
}

/** Inverse document frequency. Past one service in some hundreds, a word that is rarer still is no more telling. */
export function rarityOf(services: number, indexSize: number): number {
  return Math.log(1 + Math.max(indexSize, services) / (services + indexSize / 300))
}
