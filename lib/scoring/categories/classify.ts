import { ENOUGH_POINTS, weighEvidence } from './evidence'
import { passagesOf, type Resource } from './resource'
import type { CategoryId } from './taxonomy'

export const CLASSIFIER: { version: number; siblingsToInherit: 3; summary: string } = {
  version: 1,
  siblingsToInherit: 3,
  summary:
    'Assay looks for the keywords of each subject in an endpoint’s address, names, descriptions and tools, ' +
    'and assigns a category only when the evidence for it is strong and clearly ahead of every other. ' +
    'An endpoint without one inherits a category, marked as inherited, when at least three others in its ' +
    'service are classified and more than half of those agree. A service takes the category of more than ' +
    'half of its classified endpoints, unless those are just one or two among many; the rest stay unclassified.',
}

export interface Classification {
  category: CategoryId
  basis: 'keywords' | 'inherited'
  /** The few terms that decided it, strongest first; empty when inherited. */
  keywords: string[]
}

/** How many times the runner-up's points the winner needs. Anything closer would be a guess. */
const CLEAR_LEAD = 1.4
/** Endpoints too few to be inherited from speak for their service only if they are this share of it. */
const LEAST_SHARE = 0.25
const KEYWORDS_SHOWN = 5

function classifyByKeywords(resource: Resource): Classification | null {
  const [best, second] = weighEvidence(passagesOf(resource))
  if (!best || best.points < ENOUGH_POINTS || best.points < CLEAR_LEAD * (second?.points ?? 0)) return null
  return { category: best.category, basis: 'keywords', keywords: best.keywords.slice(0, KEYWORDS_SHOWN) }
}

function heaviestFirst<Value extends string>(votes: [Value, number][]): [Value, number][] {
  const totals = new Map<Value, number>()
  for (const [value, weight] of votes) totals.set(value, (totals.get(value) ?? 0) + weight)
  return [...totals].sort(([a, totalA], [b, totalB]) => totalB - totalA || (a < b ? -1 : 1))
}

/** Dominant means more than half: the largest of many small groups says little about a general store. */
function dominantOf(classified: Classification[]): Classification | null {
  const [top] = heaviestFirst(classified.map(({ category }) => [category, 1]))
  if (!top || top[1] * 2 <= classified.length) return null
  const [category] = top
  const votes = classified
    .filter((one) => one.category === category)
    .flatMap((one) => one.keywords.map((text, rank): [string, number] => [text, KEYWORDS_SHOWN - rank]))
  const keywords = heaviestFirst(votes).map(([text]) => text)
  return { category, basis: 'keywords', keywords: keywords.slice(0, KEYWORDS_SHOWN) }
}

/** Classifies the endpoints of one service, in the order given, and the service as a whole. */
export function classifyService(resources: Resource[]): {
  service: Classification | null
  resources: (Classification | null)[]
} {
  const own = resources.map(classifyByKeywords)
  const classified = own.filter((one) => one !== null)
  const service = dominantOf(classified)
  if (!service || classified.length < CLASSIFIER.siblingsToInherit) {
    return { service: classified.length >= LEAST_SHARE * own.length ? service : null, resources: own }
  }
  return {
    service,
    resources: own.map((one) => one ?? { category: service.category, basis: 'inherited', keywords: [] }),
  }
}
