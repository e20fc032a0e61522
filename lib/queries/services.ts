import type { Slice } from '@/lib/core/collections'
import { usdcAsDollars } from '@/lib/core/money'
import type { Protocol } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import type { ServiceEvidence } from '@/lib/scoring/evidence'
import type { Tier } from '@/lib/scoring/rules'
import { type Scorecard, scorecardOf } from '@/lib/scoring/scorecard/scorecard'
import { type Outcome, type Uptime, unspell } from '@/lib/scoring/uptime'
import type { Edition } from './edition'
import type { ListFilters } from './filters'
import { loadServiceProceedings, type ServiceProceedings } from './proceedings'
import { loadRunTable, type TableRow } from './run-table'
import { loadTablePage } from './table-page'

export interface ServiceSummary {
  id: string
  host: string
  name: string
  description: string
  rank: number | null
  tier: Tier
  tierReason: string
  category: CategoryId | null
  protocols: Protocol[]
  confirmedProtocols: Protocol[]
  trust: { score: number | null; coverage: number }
  /** All null for a run from before scorecards. */
  agentRank: Record<'score' | 'coverage' | 'ceiling' | 'rank', number | null>
  uptime: Uptime & { recent: Outcome[] }
  latency: { medianMs: number | null; samples: number }
  lowestPrice: { usd: string; isCeiling: boolean } | null
  endpointCount: number
  workingEndpointCount: number
}

export type ServiceRow = ServiceSummary & ServiceProceedings

export type ScoredService = ServiceRow & { scorecard: Scorecard | null }

export interface ServiceList<Service> {
  services: Service[]
  total: number
  tiers: Partial<Record<Tier, number>>
}

function summaryOf(row: TableRow): ServiceSummary {
  const { facet, confirmed, counted, lowerBound, lowestPrice } = row
  return {
    id: row.id,
    host: row.host,
    name: row.name,
    description: row.description,
    rank: row.rank,
    tier: facet.tier,
    tierReason: row.tierReason,
    category: facet.category,
    protocols: facet.protocols,
    confirmedProtocols: facet.confirmedProtocols,
    trust: { score: row.score, coverage: row.coverage },
    agentRank: {
      score: row.agentRank,
      coverage: facet.agentCoverage,
      ceiling: row.agentCeiling,
      rank: row.agentPlace,
    },
    uptime: { confirmed, counted, lowerBound, recent: unspell(row.strip) },
    latency: { medianMs: row.latencyMs, samples: row.latencySamples },
    lowestPrice:
      lowestPrice === null
        ? null
        : { usd: usdcAsDollars(String(lowestPrice)), isCeiling: row.priceIsCeiling },
    endpointCount: row.endpointCount,
    workingEndpointCount: row.workingCount,
  }
}

/** What the run found is kept, and what has been said of it since is read each time. */
export async function withProceedings(db: Database, rows: TableRow[]): Promise<ServiceRow[]> {
  const proceedingsOf = await loadServiceProceedings(
    db,
    rows.map(({ id }) => id),
  )
  return rows.map((row) => Object.assign(summaryOf(row), proceedingsOf(row.id)))
}

/** The rows of some services, in the order of their ids. One that the edition did not rate is left out. */
export async function loadServiceRows(db: Database, edition: Edition, ids: string[]): Promise<ServiceRow[]> {
  const { byId } = await loadRunTable(db, edition)
  return withProceedings(
    db,
    [...new Set(ids)].flatMap((id) => byId.get(id) ?? []),
  )
}

export async function listServices(
  db: Database,
  edition: Edition,
  filters: ListFilters,
  slice: Slice,
): Promise<ServiceList<ServiceRow>> {
  const { rows, ...counts } = await loadTablePage(db, edition, filters, slice)
  return { services: await withProceedings(db, rows), ...counts }
}

/** The same services, each with its card. */
export async function withScorecards<Service extends ServiceRow>(
  db: Database,
  edition: Edition,
  services: Service[],
): Promise<(Service & ScoredService)[]> {
  const rows = await select<{ id: string; evidence: ServiceEvidence }>(db)`
    SELECT service_id AS id, evidence FROM service_ratings
    WHERE run_id = ${edition.id} AND service_id = ANY (${services.map(({ id }) => id)}::text[])`
  const cards = new Map(rows.map(({ id, evidence }) => [id, scorecardOf(evidence, edition.asOf)]))
  return services.map((service) => ({ ...service, scorecard: cards.get(service.id) ?? null }))
}

/** By AgentRank, each with its card. */
export async function listLeaders(
  db: Database,
  edition: Edition,
  filters: ListFilters,
  slice: Slice,
): Promise<ServiceList<ScoredService>> {
  const list = await listServices(db, edition, { ...filters, sort: 'agentRank' }, slice)
  return { ...list, services: await withScorecards(db, edition, list.services) }
}
