import type { Reason } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { foldServiceId, isServiceId } from '@/lib/protocols/service-id'
import type { StoredNight } from '@/lib/ratings/rate-service'
import type { ServiceEvidence } from '@/lib/scoring/evidence'
import type { Rating } from '@/lib/scoring/rating'
import { scorecardOf } from '@/lib/scoring/scorecard/scorecard'
import { type Outcome, outcomeOf, wilsonLowerBound } from '@/lib/scoring/uptime'
import type { Edition } from './edition'
import { loadRunTimes } from './run-times'
import { loadServiceRows, type ScoredService } from './services'

export interface NightView {
  asOf: string
  outcome: Outcome
  reason: Reason
  latencyMs: number | null
  /** Uptime as it stood after this run. */
  confirmed: number
  counted: number
  lowerBound: number | null
}

export interface ServiceDetail extends ScoredService {
  isListed: boolean
  categoryKeywords: string[]
  /** A ruling set its category, and not its words. */
  isCategoryCorrected: boolean
  rating: Rating
  evidence: ServiceEvidence
  nights: NightView[]
}

export type ServiceLookup =
  | { found: 'rated'; service: ServiceDetail }
  | { found: 'moved'; id: string }
  /** Listed, but no published run has rated it yet. */
  | { found: 'waiting' }
  | { found: 'nothing' }

type Stored = Pick<ServiceDetail, 'isListed' | 'categoryKeywords' | 'rating' | 'evidence'> & {
  nights: StoredNight[]
}

async function loadDetail(db: Database, edition: Edition, id: string): Promise<ServiceDetail | null> {
  const [[row], [stored], times] = await Promise.all([
    loadServiceRows(db, edition, [id]),
    lookUp<Stored>(db)`
      SELECT is_listed AS "isListed", category_keywords AS "categoryKeywords", rating, evidence, nights
      FROM service_ratings WHERE run_id = ${edition.id} AND service_id = ${id}`,
    loadRunTimes(db, edition),
  ])
  if (!row || !stored) return null
  return {
    ...row,
    ...stored,
    isCategoryCorrected: stored.evidence.isCategoryCorrected ?? false,
    scorecard: scorecardOf(stored.evidence, edition.asOf),
    nights: stored.nights.map(([run, reason, latencyMs, confirmed, counted]) => ({
      asOf: times.get(run)?.iso ?? '',
      outcome: outcomeOf(reason),
      reason,
      latencyMs,
      confirmed,
      counted,
      lowerBound: wilsonLowerBound(confirmed, counted),
    })),
  }
}

export async function findService(db: Database, edition: Edition | null, id: string): Promise<ServiceLookup> {
  if (!isServiceId(id)) return { found: 'nothing' }
  const service = edition && (await loadDetail(db, edition, id))
  if (service) return { found: 'rated', service }
  if (await db.endpoint.findFirst({ where: { serviceId: id }, select: { id: true } }))
    return { found: 'waiting' }
  const alias = await db.serviceAlias.findUnique({ where: { id } })
  if (alias) return { found: 'moved', id: alias.serviceId }
  const folded = foldServiceId(id)
  return folded === id ? { found: 'nothing' } : { found: 'moved', id: folded }
}
