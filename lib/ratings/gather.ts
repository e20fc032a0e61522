import { PROTOCOLS } from '@/lib/core/verdicts'
import { capabilitiesOf, type Observation } from '@/lib/protocols/observation'
import { termsMatch } from '@/lib/protocols/x402/drift'
import { isFresh, type ServiceEvidence } from '@/lib/scoring/evidence'
import type { Night } from '@/lib/scoring/nights'
import { RULES } from '@/lib/scoring/rules'
import { isCounted, type Outcome, outcomeOf, spell } from '@/lib/scoring/uptime'
import type { EndpointRecord } from './records'

export interface Calendar {
  asOf: Date
  timeOf(run: number): Date
}

/** Drops what lies before the uptime window, and long stretches that were not counted. Neither changes a rating. */
export function compactOutcomes(outcomes: Outcome[]): string {
  const counted = outcomes.flatMap((outcome, index) => (isCounted(outcome) ? [index] : []))
  const start = counted.at(-RULES.uptime.window) ?? 0
  const recent = outcomes.length - RULES.uptime.window
  return spell(outcomes.filter((outcome, index) => index >= recent || (index >= start && isCounted(outcome))))
}

/**
 * The endpoints whose probes speak for a service. Anyone can list any path on a host, so an address that nobody
 * vouches for and that has never answered speaks only for a service that has no better.
 */
export function ownEndpoints(endpoints: EndpointRecord[]): EndpointRecord[] {
  const own = endpoints.filter(
    ({ isVouchedFor, probes }) =>
      isVouchedFor || probes.some(([, reason]) => ['up', 'gated'].includes(outcomeOf(reason))),
  )
  return own.length > 0 ? own : endpoints
}

/** What listed endpoints last showed when confirmed, if that was recent. */
export function freshObservations(endpoints: EndpointRecord[], { asOf, timeOf }: Calendar): Observation[] {
  return endpoints.flatMap(({ listings, observed }) =>
    listings.length > 0 && observed?.confirmed && isFresh(timeOf(observed.run), asOf) ? [observed.body] : [],
  )
}

function anyOf<Item>(items: Item[], test: (item: Item) => boolean): boolean | null {
  return items.length === 0 ? null : items.some(test)
}

export function gatherEvidence(
  endpoints: EndpointRecord[],
  nights: Night[],
  calendar: Calendar,
): ServiceEvidence {
  const fresh = freshObservations(endpoints, calendar)
  const lastTime = (outcome: Outcome): string | null => {
    const night = nights.findLast((one) => one.outcome === outcome)
    return night ? calendar.timeOf(night.run).toISOString() : null
  }
  const lists = fresh.filter(
    (seen) => seen.protocol === 'a2a' || ('toolCount' in seen && seen.toolCount !== null),
  )
  const quotes = fresh
    .filter((seen) => seen.protocol === 'x402')
    .filter(({ listedOptions }) => listedOptions.length > 0)
  return {
    outcomes: compactOutcomes(nights.map(({ outcome }) => outcome)),
    latestReason: nights.at(-1)?.reason ?? null,
    lastConfirmedAt: lastTime('up'),
    lastGatedAt: lastTime('gated'),
    verifiedListing: endpoints.some(({ isVerified }) => isVerified),
    protocols: PROTOCOLS.filter((protocol) => fresh.some((seen) => seen.protocol === protocol)),
    capabilities:
      lists.length === 0 ? null : new Set(lists.flatMap(capabilitiesOf).map(({ name }) => name)).size,
    termsMatch: anyOf(quotes, termsMatch),
    signedCard: anyOf(
      fresh.filter((seen) => seen.protocol === 'a2a'),
      ({ signedByDomain }) => signedByDomain,
    ),
  }
}
