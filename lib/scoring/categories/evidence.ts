import { flatMapped, sum } from '@/lib/core/collections'
import type { Passages } from './resource'
import type { CategoryId } from './taxonomy'
import { findTerms, type Match, type Strength, type Term } from './terms'

/** The case for one category. */
export interface Evidence {
  category: CategoryId
  points: number
  /** Strongest first. */
  keywords: string[]
}

/** What one decisive term earns in a name, a path or the opening of a description. */
export const ENOUGH_POINTS = 60

// Whole numbers throughout, so that sums do not depend on their order. Points are strength times prominence.
const STRENGTH: Record<Strength, number> = { decisive: 6, suggestive: 4, faint: 2 }
const PROMINENCE = { lead: 15, label: 10, opening: 10, later: 6, host: 5, repeat: 4, everyCapability: 12 }
const LEAD_WORDS = 8
const OPENING_WORDS = 16

type Prominences = Map<Term, number>

/** Publishers state their subject first and its sources, outputs and extras afterwards. */
function prominenceAt(position: number, isFirstSubject: boolean): number {
  if (isFirstSubject) return position < LEAD_WORDS ? PROMINENCE.lead : PROMINENCE.opening
  return position < OPENING_WORDS ? PROMINENCE.opening : PROMINENCE.later
}

function inDescriptions(descriptions: Match[][]): Prominences {
  const found: Prominences = new Map()
  for (const matches of descriptions) {
    const first = matches.find(({ term }) => term.canLead)
    for (const match of matches) {
      const prominence = prominenceAt(match.position, match === first)
      found.set(match.term, Math.max(found.get(match.term) ?? 0, prominence))
    }
  }
  return found
}

/** Host, path and name tend to be one slug copied about, so together they are one field. */
function inLabels({ host, path, names }: Passages, pathLeads: boolean): Prominences {
  const found: Prominences = new Map()
  for (const { term } of findTerms(host)) found.set(term, PROMINENCE.host)
  for (const { term } of flatMapped([path, ...names], findTerms)) {
    found.set(term, pathLeads && term.canLead ? PROMINENCE.lead : PROMINENCE.label)
  }
  return found
}

/** A term counts by the share of capabilities that use it, so one stray tool among thirty says little. */
function inCapabilities(capabilities: string[]): Prominences {
  const uses: Prominences = new Map()
  for (const capability of capabilities) {
    for (const term of new Set(findTerms(capability).map((match) => match.term))) {
      uses.set(term, (uses.get(term) ?? 0) + 1)
    }
  }
  for (const [term, count] of uses) {
    uses.set(term, Math.floor((PROMINENCE.everyCapability * count) / capabilities.length))
  }
  return uses
}

/** A term counts once, where it is most prominent, and a little more when another field repeats it. */
function prominences(passages: Passages): Prominences {
  const described = passages.descriptions.map(findTerms)
  const fields = [inCapabilities(passages.capabilities)]
  const isAnyDescribed = (isWanted: (term: Term) => boolean): boolean =>
    described.some((matches) => matches.some(({ term }) => isWanted(term)))
  if (!isAnyDescribed((term) => term.marksPlaceholder)) {
    // A paid route often has no name and a stock description. Its path is then all that states a subject.
    const pathLeads = passages.names.length === 0 && !isAnyDescribed((term) => term.canLead)
    fields.push(inLabels(passages, pathLeads), inDescriptions(described))
  }
  const total: Prominences = new Map()
  for (const field of fields)
    for (const [term, here] of field) {
      const before = total.get(term) ?? 0
      total.set(term, Math.max(before, here) + Math.min(before, here, PROMINENCE.repeat))
    }
  return total
}

/** Every category with more than faint signs in its favour, strongest first. */
export function weighEvidence(passages: Passages): Evidence[] {
  const signs = new Map<CategoryId, { text: string; strength: Strength; points: number }[]>()
  for (const [{ text, senses }, prominence] of prominences(passages)) {
    if (prominence === 0) continue
    for (const { category, strength } of senses) {
      const list = signs.get(category) ?? []
      list.push({ text, strength, points: STRENGTH[strength] * prominence })
      signs.set(category, list)
    }
  }
  return [...signs]
    .filter(([, list]) => list.some(({ strength }) => strength !== 'faint'))
    .map(([category, list]) => ({
      category,
      points: sum(list.map(({ points }) => points)),
      keywords: list
        .sort((a, b) => b.points - a.points || (a.text < b.text ? -1 : 1))
        .map(({ text }) => text),
    }))
    .sort((a, b) => b.points - a.points)
}
