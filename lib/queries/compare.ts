import { listClaims } from '@/lib/accounts/claims/read'
import type { AuditSummary } from '@/lib/audits/views/summary'
import { sum } from '@/lib/core/collections'
import { addDays } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { type CaseSummary, listCases } from '@/lib/disputes/read'
import type { PublicProof } from '@/lib/policy/proofs'
import { capabilitiesOf, type Observation } from '@/lib/protocols/observation'
import { listReplies, type Reply } from '@/lib/replies/read'
import { type ReviewTally, tallyReviews } from '@/lib/reviews/read'
import { compare, type Verdicts } from '@/lib/scoring/comparison/compare'
import { type Contender, payersOf, trustInterval, uptimeInterval } from '@/lib/scoring/comparison/contender'
import type { Interval } from '@/lib/scoring/comparison/statistics'
import { RULES } from '@/lib/scoring/rules'
import type { Trust } from '@/lib/scoring/trust'
import { STRIP_RUNS } from '@/lib/scoring/uptime'
import { listDemand } from './demand'
import type { Edition } from './edition'
import type { ServiceDetail } from './service'
import type { ServiceRow } from './services'
import type { TrendPoint } from './trends'
import { worstAudit } from './worst-audit'

const SHOWN = { names: 12, replies: { offset: 0, limit: 3 }, cases: { offset: 0, limit: 5 } }

export interface ComparedService extends ServiceRow {
  isListed: boolean
  trust: Trust & { interval: Interval | null }
  uptime: ServiceRow['uptime'] & { interval: Interval | null }
  demand: TrendPoint['demand']
  reviews: ReviewTally
  capabilities: { count: number | null; names: string[] }
  /** The worst of the latest free audits of its tool lists. */
  audit: AuditSummary | null
  claims: PublicProof[]
  /** Those that answer anything but its rating and its category, which have theirs beside them. */
  replies: { latest: Reply[]; total: number }
  openCases: { latest: CaseSummary[]; total: number }
}

export interface Comparison {
  services: ComparedService[]
  /** Null with fewer than two. */
  verdicts: Verdicts | null
}

function contenderOf(service: ServiceDetail): Contender {
  const { id, tier, uptime, lowestPrice, rating, scorecard, nights, evidence } = service
  return {
    ...{ id, tier, uptime, lowestPrice },
    trust: rating.trust,
    agentRank: scorecard,
    latencies: nights.slice(-STRIP_RUNS).flatMap(({ latencyMs }) => latencyMs ?? []),
    payers: payersOf(evidence.demand ?? null),
  }
}

async function capabilityNames(db: Database, edition: Edition, serviceId: string): Promise<string[]> {
  const lists = await db.$queryRaw<{ body: Observation }[]>`
    SELECT body FROM (
      SELECT observation_hash, endpoint_id FROM endpoint_ratings JOIN endpoints ON id = endpoint_id
      WHERE run_id = ${edition.id} AND endpoint_ratings.service_id = ${serviceId} AND is_listed AND confirmed > 0
        AND protocol <> 'x402' AND observed_at >= ${addDays(edition.asOf, -RULES.freshDays)}
      ORDER BY endpoint_id LIMIT ${SHOWN.names}) AS served
    JOIN observations ON hash = observation_hash ORDER BY endpoint_id`
  const names = lists.flatMap(({ body }) => capabilitiesOf(body).map(({ name }) => name))
  return [...new Set(names)].slice(0, SHOWN.names)
}

async function demandOf(
  db: Database,
  edition: Edition,
  { id, payers }: Contender,
): Promise<TrendPoint['demand']> {
  if (!payers) return null
  const credited = ((await listDemand(db, edition, id)) ?? []).map((network) => network.credited)
  return {
    payers: sum(credited.map((step) => step.payers)),
    weightedPayers: payers.weighted,
    payments: sum(credited.map((step) => step.count)),
    isLowerBound: payers.isLowerBound,
  }
}

async function viewOf(
  db: Database,
  edition: Edition,
  service: ServiceDetail,
  now: Date,
): Promise<ComparedService> {
  const { id, proceedings, categoryProceedings, evidence } = service
  const [contender, viewer] = [contenderOf(service), { account: null, now }]
  const except = [proceedings, categoryProceedings].flatMap(({ replies }) => replies.map((reply) => reply.id))
  const [demand, reviews, names, audit, claims, said, open] = await Promise.all([
    demandOf(db, edition, contender),
    tallyReviews(db, id),
    evidence.capabilities ? capabilityNames(db, edition, id) : [],
    worstAudit({ db, ...viewer }, id),
    listClaims(db, id),
    listReplies(db, { subject: id, except }, viewer, SHOWN.replies),
    listCases(db, { subjects: [id], state: 'waiting' }, SHOWN.cases, now),
  ])
  return {
    ...service,
    ...{ demand, reviews, audit },
    trust: { ...contender.trust, interval: trustInterval(contender) },
    uptime: { ...service.uptime, interval: uptimeInterval(service.uptime) },
    capabilities: { count: evidence.capabilities, names },
    claims: claims.filter(({ state }) => state === 'verified'),
    replies: { latest: said.replies, total: said.total },
    openCases: { latest: open.cases, total: open.total },
  }
}

export async function loadComparison(
  db: Database,
  edition: Edition,
  services: ServiceDetail[],
  now: Date,
): Promise<Comparison> {
  return {
    services: await Promise.all(services.map((service) => viewOf(db, edition, service, now))),
    verdicts: services.length < 2 ? null : compare(services.map(contenderOf)),
  }
}
