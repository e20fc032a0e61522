// A published run's table, in memory, so that no filter, order or count reads rows that grow with the index.
import { groupBy } from '@/lib/core/collections'
import type { Protocol } from '@/lib/core/verdicts'
import { select } from '@/lib/db/prepared'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import type { Tier } from '@/lib/scoring/rules'
import type { ListFilters } from './filters'
import { keptForRun } from './kept'

/** What the filters look at. Services that agree in all of it share one, so a filter is tried once for them all. */
export interface Facet {
  tier: Tier
  category: CategoryId | null
  protocols: Protocol[]
  confirmedProtocols: Protocol[]
  agentCoverage: number | null
  isListed: boolean
}

export interface TableRow {
  id: string
  /** Its place in the order of ids, from 0. */
  index: number
  facet: Facet
  host: string
  name: string
  /** Its place by name, in the database's collation. */
  namePlace: number
  description: string
  rank: number | null
  tierReason: string
  score: number | null
  coverage: number
  agentRank: number | null
  agentCeiling: number | null
  agentPlace: number | null
  confirmed: number
  counted: number
  lowerBound: number | null
  strip: string
  latencyMs: number | null
  latencySamples: number
  lowestPrice: bigint | null
  priceIsCeiling: boolean
  endpointCount: number
  workingCount: number
}

export interface RunTable {
  /** By id. */
  rows: TableRow[]
  byId: Map<string, TableRow>
  facets: (Facet & { count: number })[]
  /** Each row's place in `facets`. */
  facetPlaces: Uint32Array
}

type Stored = Omit<TableRow, 'facet' | 'lowestPrice'> & { facet: string; lowestPrice: string | null }

function tableOf(stored: Stored[]): RunTable {
  const rows = new Array<TableRow>(stored.length)
  const facetPlaces = new Uint32Array(stored.length)
  const facets = [...groupBy(stored, ({ facet }) => facet)].map(([spelt, members], place) => {
    const facet = { ...(JSON.parse(spelt) as Facet), count: members.length }
    for (const row of members) {
      rows[row.index] = {
        ...row,
        facet,
        lowestPrice: row.lowestPrice === null ? null : BigInt(row.lowestPrice),
      }
      facetPlaces[row.index] = place
    }
    return facet
  })
  return { rows, byId: new Map(rows.map((row) => [row.id, row])), facets, facetPlaces }
}

/** `OFFSET 0` leaves the bulky evidence behind before the rows are sorted. */
export const loadRunTable = keptForRun('run tables', async (db, edition) =>
  tableOf(
    await select<Stored>(db)`
      SELECT id, (row_number() OVER (ORDER BY id))::int - 1 AS index, facet, host, name,
        (dense_rank() OVER (ORDER BY sort_name))::int AS "namePlace", description, rank, tier_reason AS "tierReason",
        score, coverage, agent_rank AS "agentRank", agent_ceiling AS "agentCeiling", agent_place AS "agentPlace",
        confirmed, counted, lower_bound AS "lowerBound", strip, latency_ms AS "latencyMs",
        latency_samples AS "latencySamples", lowest_price::text AS "lowestPrice", price_is_ceiling AS "priceIsCeiling",
        endpoint_count AS "endpointCount", working_count AS "workingCount"
      FROM (
        SELECT *, service_id AS id, json_build_object(
          'tier', tier, 'category', category, 'protocols', protocols, 'confirmedProtocols', evidence -> 'protocols',
          'agentCoverage', agent_coverage, 'isListed', is_listed)::text AS facet
        FROM service_ratings WHERE run_id = ${edition.id} OFFSET 0) AS rated`,
  ),
)

/** Every filter but the words and the tier, so that each tier's tab can say what it holds. */
export function passes(facet: Facet, { protocol, category, minCoverage }: ListFilters): boolean {
  return (
    facet.isListed &&
    (!protocol || facet.protocols.includes(protocol)) &&
    (!category || (facet.category ?? 'unclassified') === category) &&
    (!minCoverage || (facet.agentCoverage ?? 0) >= minCoverage)
  )
}
