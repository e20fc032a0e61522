import { flatMapped, median } from '@/lib/core/collections'
import { usdOf } from '@/lib/core/money'
import { PROTOCOLS, type Reason } from '@/lib/core/verdicts'
import type { Observation } from '@/lib/protocols/observation'
import { isCeiling, type PaymentOption } from '@/lib/protocols/x402/options'
import { classifyService } from '@/lib/scoring/categories/classify'
import type { ReputationEvidence, ServiceEvidence, UpheldFinding } from '@/lib/scoring/evidence'
import type { Night } from '@/lib/scoring/nights'
import { rate } from '@/lib/scoring/rating'
import { RULES } from '@/lib/scoring/rules'
import { scorecardOf } from '@/lib/scoring/scorecard/scorecard'
import { explainTierChange, type Placed } from '@/lib/scoring/tier-change'
import { isCounted, outcomeOf, runningCounts, STRIP_RUNS, spell, uptimeOf } from '@/lib/scoring/uptime'
import { correctedNights, dueProcessEvidence, ruledCategory, setAside } from './corrected'
import type { DueProcess } from './due-process'
import { type Calendar, compactOutcomes, freshObservations, gatherEvidence } from './gather'
import type { OnChainEvidence } from './on-chain'
import { probeEvidenceOf } from './probe-evidence'
import { descriptionOf, nameOf, resourceOf, searchTextOf } from './profile'
import type { EndpointRecord } from './records'
import type { SourcedEvidence } from './signal-sources'
import { incidentFindings, standingFindings, type UpheldIncident } from './upheld-findings'

/** A night as `service_ratings.nights` holds it. */
export type StoredNight = [
  run: number,
  reason: Reason,
  latencyMs: number | null,
  confirmed: number,
  counted: number,
]

/** Rows for `service_ratings` and `endpoint_ratings`, by column name. */
export interface RatingRows {
  service: Record<string, unknown>
  endpoints: Record<string, unknown>[]
}

function cheapestInDollars(observations: Observation[]): PaymentOption | undefined {
  return flatMapped(observations, (seen) => (seen.protocol === 'x402' ? seen.options : []))
    .filter((option) => usdOf(option) !== null)
    .sort((one, other) => Number(BigInt(one.amount) - BigInt(other.amount)))[0]
}

/** All that is known of one service. */
export interface ServiceRecord {
  endpoints: EndpointRecord[]
  onChain: OnChainEvidence
  reputation: ReputationEvidence | null
  dueProcess: DueProcess
  upheldFindings: UpheldFinding[]
  upheldIncidents: UpheldIncident[]
  sourced: SourcedEvidence
  /** It only explains a change of tier. */
  lastPlacement: Placed | undefined
}

function evidenceOf(
  record: ServiceRecord,
  endpoints: EndpointRecord[],
  nights: Night[],
  calendar: Calendar,
): ServiceEvidence {
  const { payments, hasSignedWallet, ...onChain } = record.onChain
  return {
    ...gatherEvidence(endpoints, nights, calendar),
    ...onChain,
    reputation: record.reputation,
    ...dueProcessEvidence(record.dueProcess, onChain.corrections),
    upheldFindings: standingFindings(record.upheldFindings, endpoints, calendar),
    scorecard: {
      ...record.sourced,
      payments,
      hasSignedWallet,
      probes: probeEvidenceOf(endpoints, nights, calendar),
      findings: incidentFindings(record.upheldIncidents, endpoints, calendar),
    },
  }
}

/** One service's rows of the ratings cache, from its evidence alone. */
export function rateService(serviceId: string, calendar: Calendar, record: ServiceRecord): RatingRows {
  const { dueProcess, lastPlacement } = record
  const endpoints = setAside(record.endpoints, dueProcess)
  const listed = endpoints.filter(({ listings }) => listings.length > 0)
  const nights = correctedNights(record.endpoints, dueProcess)
  const evidence = evidenceOf(record, endpoints, nights, calendar)
  const rating = rate(evidence, calendar.asOf)
  const card = scorecardOf(evidence, calendar.asOf)
  const change =
    lastPlacement && explainTierChange(lastPlacement, { ...rating, corrections: evidence.corrections ?? [] })
  const resources = listed.map(resourceOf)
  const categories = classifyService(resources)
  const ruled = ruledCategory(dueProcess)
  const category = ruled ? { ...ruled, keywords: [] } : categories.service
  const categoryOf = new Map(listed.map(({ id }, index) => [id, categories.resources[index]]))
  const name = nameOf(serviceId, listed)
  const counts = runningCounts(nights.map(({ outcome }) => outcome))
  const recent = nights.slice(-STRIP_RUNS)
  const latencies = recent.flatMap(({ latencyMs }) => latencyMs ?? [])
  const cheapest = cheapestInDollars(freshObservations(endpoints, calendar))

  return {
    service: {
      service_id: serviceId,
      host: endpoints[0]?.host,
      name,
      description: descriptionOf(listed),
      is_listed: listed.length > 0,
      tier: rating.tier,
      tier_reason: rating.reason,
      score: rating.trust.score,
      coverage: rating.trust.coverage,
      confirmed: rating.uptime.confirmed,
      counted: rating.uptime.counted,
      lower_bound: rating.uptime.lowerBound,
      latency_ms: median(latencies),
      latency_samples: latencies.length,
      lowest_price: cheapest?.amount,
      price_is_ceiling: cheapest !== undefined && isCeiling(cheapest),
      category: category?.category,
      category_keywords: category?.keywords ?? [],
      protocols: PROTOCOLS.filter((protocol) => listed.some((endpoint) => endpoint.protocol === protocol)),
      endpoint_count: listed.length,
      working_count: listed.filter(
        ({ probes }) => probes.findLast(([, reason]) => isCounted(outcomeOf(reason)))?.[1] === 'ok',
      ).length,
      strip: spell(recent.map(({ outcome }) => outcome)),
      search_text: searchTextOf(serviceId, name, resources),
      sort_name: name.toLowerCase(),
      nights: nights
        .map(
          ({ run, reason, latencyMs }, index): StoredNight => [
            run,
            reason,
            latencyMs,
            ...(counts[index] ?? [0, 0]),
          ],
        )
        .slice(-RULES.uptime.window),
      evidence,
      rating,
      agent_rank: card?.score,
      agent_coverage: card?.coverage,
      agent_ceiling: card?.ceiling,
      former_tier: change ? lastPlacement.tier : null,
      change_reason: change,
    },
    endpoints: endpoints.map(({ id, listings, probes, observed }) => {
      const outcomes = probes.map(([, reason]) => outcomeOf(reason))
      const { confirmed, counted } = uptimeOf(outcomes)
      return {
        endpoint_id: id,
        service_id: serviceId,
        is_listed: listings.length > 0,
        reason: probes.at(-1)?.[1],
        confirmed,
        counted,
        outcomes: compactOutcomes(outcomes),
        category: categoryOf.get(id)?.category,
        is_inherited: categoryOf.get(id)?.basis === 'inherited',
        observation_hash: observed?.hash,
        observed_at: observed && calendar.timeOf(observed.run),
      }
    }),
  }
}
