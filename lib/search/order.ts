import { groupBy } from '@/lib/core/collections'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import type { Tier } from '@/lib/scoring/rules'
import { type Names, namingOf } from './names'
import type { Fit } from './relevance'
import { categoriesOf } from './subjects'
import type { Term } from './terms'

/** A service that is not known to work comes first only where it fits far better. */
export const TIER_WEIGHTS: Record<Tier, number> = {
  proven: 1.1,
  reliable: 1.06,
  live: 1,
  gated: 0.76,
  unrated: 0.7,
  failing: 0.55,
}

/** What fits less than this share as well as the best is no match. */
const LEAST_FIT = 0.22
/** What a service gains in the category that the query points to: shares of its own relevance, and of the best. */
const IN_CATEGORY = { own: 0.3, best: 0.2 }
/** What is left to each further result of one owner, to each further copy of one description, and the least. */
export const REPEATED = { owner: 0.8, wording: 0.65, least: 0.4 }

/** All that ordering needs of a service, in one small object, since a search reads hundreds from all over memory. */
export interface Entrant extends Names {
  id: string
  tier: Tier
  rank: number
  category: CategoryId | null
  /** How many of the latest runs have probed it. */
  age: number
  /** Equal for those of one owner. */
  owner: number
  /** Equal for those with one description. */
  wording: number
}

export interface Candidate {
  /** In the postings. */
  place: number
  entrant: Entrant
  fit: Fit
}

interface Scored extends Candidate {
  score: number
  /** The share of its score that it keeps once room is made for others. */
  left: number
}

function byScore({ entrant: one, score }: Scored, { entrant: other, score: others }: Scored): number {
  return others - score || one.rank - other.rank || (one.id < other.id ? -1 : 1)
}

/** Each further one of a group keeps at most `share` of what the one before it may. */
function thin(groups: Iterable<Scored[]>, share: number, precedence: (entrant: Entrant) => number): void {
  for (const group of groups) {
    if (group.length === 1) continue
    group.sort((one, other) => precedence(other.entrant) - precedence(one.entrant) || byScore(one, other))
    for (const [place, scored] of group.entries()) scored.left = Math.min(scored.left, share ** place)
  }
}

/**
 * Makes room for others after an owner's first result, and after a description's first copy. A stranger can list a
 * dead subdomain or copy a description, so the first is the one in the better tier, or the older.
 */
function spread(scored: Scored[]): void {
  const byOwner = groupBy(scored, ({ entrant }) => entrant.owner)
  thin(byOwner.values(), REPEATED.owner, ({ tier }) => TIER_WEIGHTS[tier])
  for (const copies of groupBy(scored, ({ entrant }) => entrant.wording).values()) {
    if (copies.length === 1) continue
    const byMatch = groupBy(copies, ({ entrant: { tier }, fit: { forms } }) =>
      [tier, ...forms.map(({ stem }) => stem)].join(' '),
    )
    thin(byMatch.values(), REPEATED.wording, ({ age }) => age)
  }
  for (const one of scored) one.score *= Math.max(REPEATED.least, one.left)
}

/** Those that fit, in the order in which a buyer should see them. */
export function inOrder(query: string, terms: Term[], candidates: Candidate[]): Candidate[] {
  const categories = categoriesOf(terms.map(({ meant }) => meant).join(' '))
  const naming = namingOf(query, terms)
  const best = Math.max(...candidates.map(({ fit }) => fit.relevance))
  const fitting = candidates.map(({ place, entrant, fit }): Scored => {
    const lift = fit.relevance * IN_CATEGORY.own + best * IN_CATEGORY.best
    const score = fit.relevance + lift * ((entrant.category && categories.get(entrant.category)) || 0)
    return { place, entrant, fit, score, left: 1 }
  })
  const least = LEAST_FIT * Math.max(...fitting.map(({ score }) => score))
  const scored = fitting.filter(({ score }) => score >= least)
  for (const one of scored) one.score = one.score * TIER_WEIGHTS[one.entrant.tier] * naming(one.entrant)
  spread(scored)
  return scored.sort(byScore)
}
