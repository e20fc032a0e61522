// Services are named by id: a name is its publisher's to choose, and could pass for part of our sentence.

import { groupBy } from '@/lib/core/collections'
import { formatList } from '@/lib/core/text'
import { TIER_LABELS } from '../rules'
import type { Contender } from './contender'
import { MEASURES } from './measures'
import type { ComparisonOutcome, MeasureId, Standing } from './rules'

type Standings = { service: string; standing: Standing }[]

interface Judged {
  id: MeasureId
  outcome: ComparisonOutcome
  standings: Standings
}

const isOrAre = (ids: string[]): string => `${formatList(ids)} ${ids.length > 1 ? 'are' : 'is'}`

function having(standings: Standings, wanted: Standing): string[] {
  return standings.filter(({ standing }) => standing === wanted).map(({ service }) => service)
}

function everyOne({ length }: unknown[]): string {
  return length === 2 ? 'Both' : `All ${length === 3 ? 'three' : 'four'}`
}

/** A price is read and not sampled, so equal ones are simply equal. */
function describeTie(id: MeasureId, standings: Standings): string {
  const tied = having(standings, 'tied')
  const who =
    tied.length === standings.length ? `${tied.length === 2 ? 'The two' : everyOne(tied)} are` : isOrAre(tied)
  const how = id === 'price' ? 'equal' : 'statistically tied'
  return `${who} ${how}${having(standings, 'behind').length > 0 ? ' in front' : ''}`
}

/** One measure's outcome, in a sentence or a few. */
export function describeStandings(id: MeasureId, standings: Standings): string {
  const [leader] = having(standings, 'leads')
  const tied = having(standings, 'tied')
  const open = having(standings, 'too_little_evidence')
  const behind = having(standings, 'behind')
  const unmeasured = having(standings, 'not_measured')
  if (unmeasured.length === standings.length) return 'Not measured for any of them.'
  if (unmeasured.length === standings.length - 1)
    return `Measured only for ${open[0]}, so nothing is compared.`
  return [
    leader && `${leader} leads${unmeasured.length > 0 ? ' those that were measured' : ''}.`,
    tied.length > 0 && `${describeTie(id, standings)}.`,
    open.length > 0 &&
      `Too little evidence to ${open.length === standings.length ? 'tell them apart' : `place ${formatList(open)}`}.`,
    !leader && behind.length > 0 && `${isOrAre(behind)} behind.`,
    unmeasured.length > 0 && `Not measured for ${formatList(unmeasured)}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function describeTiers(services: Contender[]): string {
  const tiers = [...groupBy(services, ({ tier }) => tier)].map(([tier, group]) =>
    group.length === services.length
      ? `${everyOne(services)} are ${TIER_LABELS[tier]}`
      : `${isOrAre(group.map(({ id }) => id))} ${TIER_LABELS[tier]}`,
  )
  return `${tiers.join('; ')}.`
}

/** The words that go before the measures of which they are true. */
function openingOf({ id, outcome, standings }: Judged): string {
  const isPartial = having(standings, 'not_measured').length > 0
  if (outcome === 'leads')
    return `${having(standings, 'leads')[0]} leads${isPartial ? ' those measured' : ''} on`
  if (outcome === 'tied') return `${describeTie(id, standings)} on`
  return outcome === 'not_measured' ? 'Too few were measured to compare' : 'There is too little evidence on'
}

/** The whole comparison in a few plain sentences: the tiers, the leads, the ties, and then what is not known. */
export function summarise(services: Contender[], measures: Judged[]): string {
  const ordered = (['leads', 'tied', 'too_little_evidence', 'not_measured'] as const).flatMap((wanted) =>
    measures.filter(({ outcome }) => outcome === wanted),
  )
  const sentences = [...groupBy(ordered, openingOf)].map(
    ([opening, group]) => `${opening} ${formatList(group.map(({ id }) => MEASURES[id].name))}.`,
  )
  return [describeTiers(services), ...sentences].join(' ')
}
