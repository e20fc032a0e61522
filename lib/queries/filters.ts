import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { MAX_QUERY_LENGTH, SEARCH_LIMITS, SORT_IDS } from '@/lib/core/table'
import { cleanText, formatCount } from '@/lib/core/text'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { EXCLUSION_RULES } from '@/lib/graph/rules'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { TIERS } from '@/lib/scoring/rules'

const MAX_WORDS = 12

export const serviceFilters = z.object({
  q: z
    .string()
    .max(MAX_QUERY_LENGTH, { error: `must be at most ${MAX_QUERY_LENGTH} characters` })
    .transform((text) => cleanText(text, MAX_QUERY_LENGTH))
    .refine((text) => text.split(' ').length <= MAX_WORDS, { error: `must be at most ${MAX_WORDS} words` })
    .optional(),
  tier: oneOf(TIERS).optional(),
  protocol: oneOf(PROTOCOLS).optional(),
  category: oneOf([...CATEGORIES.map(({ id }) => id), 'unclassified']).optional(),
  sort: oneOf(SORT_IDS).optional(),
  order: oneOf(['asc', 'desc']).optional(),
})

export type ServiceFilters = z.infer<typeof serviceFilters>

const SHARE = { error: 'must be a number from 0 to 1' }

/** The ranked table's filters, and the leaderboard's. */
export const listFilters = serviceFilters.extend({
  minCoverage: z.coerce.number(SHARE).min(0, SHARE).max(1, SHARE).optional(),
})

export type ListFilters = z.infer<typeof listFilters>

const { characters, words } = SEARCH_LIMITS

/** What the search box takes. */
export const searchText = z
  .string({ error: 'must be given' })
  .max(characters, { error: `must be at most ${formatCount(characters)} characters`, abort: true })
  .transform((text) => cleanText(text, characters))
  .refine((text) => text.split(' ').length <= words, { error: `must be at most ${words} words` })

export const payerFilters = z.object({ rule: oneOf(EXCLUSION_RULES).optional() })

/** The words of a search in which each must occur as typed. */
export function literalWords(query: string | undefined): string[] {
  return (query ?? '').toLowerCase().split(' ').filter(Boolean)
}

/** The same, ready for LIKE: their own `%` and `_` are just text. */
export function searchWords(query: string | undefined): string[] {
  return literalWords(query).map((word) => word.replace(/[\\%_]/g, '\\$&'))
}
