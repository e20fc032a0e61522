import { flatMapped } from '@/lib/core/collections'
import { PROTOCOLS, type Protocol } from '@/lib/core/verdicts'
import { capabilitiesOf, type Observation } from '@/lib/protocols/observation'
import { termsMatch } from '@/lib/protocols/x402/drift'
import { isFresh, type ServiceEvidence } from '@/lib/scoring/evidence'
import type { Night } from '@/lib/scoring/nights'
import { RULES } from '@/lib/scoring/rules'
import { isCounted, type Outcome, outcomeOf, spell } from '@/lib/scoring/uptime'
import type { EndpointRecord, ProbedEndpoint } from './records'

export interface Calendar {
  asOf: Date
  timeOf(run: number): Date
}

/** Drops what lies before the uptime window, and long stretches that were not counted. Neither changes a rating. */
export function compactOutcomes(outcomes: Outcome[]): string {
  if (outcomes.length <= RULES.uptime.window) return spell(outcomes)
  const counted = [...outcomes.keys()].filter((index) => isCounted(outcomes[index] ?? 'skipped'))
  const start = counted.at(-RULES.uptime.window) ?? 0
  const recent = outcomes.length - RULES.uptime.window
  return spell(outcomes.filter((outcome, index) => index >= recent || (index >= start && isCounted(outcome))))
}

/**
 * The endpoints whose probes speak for a service. Anyone can list any path on a host, so an address that nobody
 * vouches for and that has never answered speaks only for a service that has no better.
 */
export function ownEndpoints<Endpoint extends ProbedEndpoint>(endpoints: Endpoint[]): Endpoint[] {
  const own = endpoints.filter(
    ({ isVouchedFor, probes }) =>
      isVouchedFor || probes.some(([, reason]) => ['up', 'gated'].includes(outcomeOf(reason))),
  )
  return own.length > 0 ? own : endpoints
}

/** What listed endpoints last showed when confirmed, if that was recent. */
export function freshObservations(endpoints: EndpointRecord[], { asOf, timeOf }: Calendar): Observation[] {
  return flatMapped(endpoints, ({ listings, observed }) =>
    listings.length > 0 && observed?.confirmed && isFresh(timeOf(observed.run), asOf) ? [observed.body] : [],
  )
}

/** As much of an observation as a rating depends on. Null is "nothing to check". */
export interface Showing {
  protocol: Protocol
  /** The names of its tools or skills. */
  capabilities: string[] | null
  termsMatch: boolean | null
  signedCard: boolean | null
}

export function showingOf(seen: Observation): Showing {
  const hasList = seen.protocol === 'a2a' || ('toolCount' in seen && seen.toolCount !== null)
  return {
    protocol: seen.protocol,
    capabilities: hasList ? capabilitiesOf(seen).map(({ name }) => name) : null,
    termsMatch: seen.protocol === 'x402' && seen.listedOptions.length > 0 ? termsMatch(seen) : null,
    signedCard: seen.protocol === 'a2a' ? seen.signedByDomain === true : null,
  }
}

function anyOf(answers: (boolean | null)[]): boolean | null {
  return answers.every((answer) => answer === null) ? null : answers.includes(true)
}

export function evidenceShown(
  fresh: Showing[],
): Pick<ServiceEvidence, 'protocols' | 'capabilities' | 'termsMatch' | 'signedCard'> {
  const lists = fresh.map(({ capabilities }) => capabilities).filter((list) => list !== null)
  return {
    protocols: PROTOCOLS.filter((protocol) => fresh.some((seen) => seen.protocol === protocol)),
    capabilities: lists.length === 0 ? null : new Set(lists.flat()).size,
    termsMatch: anyOf(fresh.map(({ termsMatch }) => termsMatch)),
    signedCard: anyOf(fresh.map(({ signedCard }) => signedCard)),
  }
}

export function evidenceOfNights(
  endpoints: ProbedEndpoint[],
  nights: Night[],
  { timeOf }: Calendar,
): Pick<
  ServiceEvidence,
  'outcomes' | 'latestReason' | 'lastConfirmedAt' | 'lastGatedAt' | 'verifiedListing'
> {
  const lastTime = (outcome: Outcome): string | null => {
    const night = nights.findLast((one) => one.outcome === outcome)
    return night ? timeOf(night.run).toISOString() : null
  }
  return {
    outcomes: compactOutcomes(nights.map(({ outcome }) => outcome)),
    latestReason: nights.at(-1)?.reason ?? null,
    lastConfirmedAt: lastTime('up'),
    lastGatedAt: lastTime('gated'),
    verifiedListing: endpoints.some(({ isVerified }) => isVerified),
  }
}

export function gatherEvidence(
  endpoints: EndpointRecord[],
  nights: Night[],
  calendar: Calendar,
): ServiceEvidence {
  return {
    ...evidenceOfNights(endpoints, nights, calendar),
    ...evidenceShown(freshObservations(endpoints, calendar).map(showingOf)),
  }
}
