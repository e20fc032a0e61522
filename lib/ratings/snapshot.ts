import type { Mode } from '@/lib/core/config'
import { readAhead } from '@/lib/core/promises'
import type { Run } from '@/lib/core/run'
import { type Protocol, REASONS, type Reason } from '@/lib/core/verdicts'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { loadJson } from '@/lib/db/json-rows'
import type { WalletReport } from '@/lib/graph/report'
import type { ServiceEvidence } from '@/lib/scoring/evidence'
import { scorecardOf } from '@/lib/scoring/scorecard/scorecard'
import { subScoreFigures, walletFigures } from '@/lib/snapshots/figures'
import { FORMAT_VERSION } from '@/lib/snapshots/files'
import { splitLines } from '@/lib/snapshots/lines'
import { condensed, isListed, type ProbesRow } from '@/lib/snapshots/probe-rows'
import type { Section } from '@/lib/snapshots/seal'
import { readStagedProbes } from '@/lib/snapshots/store'
import type { LookupSummary, PaymentSummary, RunSummary } from './summary'

const ROWS_PER_PIECE = 1000

interface RatedService {
  id: string
  agentRank: object
  evidence: ServiceEvidence
}

async function* serviceRows(db: Queries, run: Run): AsyncGenerator<object[]> {
  for (let after = ''; ; ) {
    const rows = await loadJson<RatedService>(
      db,
      Prisma.sql`
        SELECT json_build_object('id', service_id, 'host', host, 'name', name, 'rank', rank, 'tier', tier, 'category', category,
          'trust', json_build_object('score', score, 'coverage', coverage),
          'agentRank', json_build_object('score', agent_rank, 'coverage', agent_coverage, 'ceiling', agent_ceiling, 'rank', agent_place),
          'uptime', json_build_object('confirmed', confirmed, 'counted', counted), 'evidence', evidence::text::json)
        FROM service_ratings WHERE run_id = ${run.id} AND is_listed AND service_id > ${after}
        ORDER BY service_id LIMIT ${ROWS_PER_PIECE}`,
    )
    const last = rows.at(-1)
    if (!last) return
    after = last.id
    for (const { agentRank, evidence } of rows)
      Object.assign(agentRank, { subScores: subScoreFigures(scorecardOf(evidence, run.asOf)) })
    yield rows
  }
}

type EndpointRow = [
  id: number,
  url: string,
  protocol: Protocol,
  service: string,
  reason: Reason | null,
  confirmed: number,
  counted: number,
  outcomes: string,
  category: string | null,
  categoryInherited: boolean,
  counts: object | null,
]

async function* endpointRows(db: Queries, run: Run): AsyncGenerator<object[]> {
  for (let after = 0; ; ) {
    const rows = await loadJson<EndpointRow>(
      db,
      Prisma.sql`
        SELECT json_build_array(id, url, protocol, rated.service_id, reason, confirmed, counted, outcomes, category, is_inherited,
          CASE WHEN protocol <> 'x402' THEN (
            SELECT CASE WHEN body ? 'toolCount' THEN json_build_object('toolCount', body -> 'toolCount')
              WHEN body ->> 'protocol' = 'a2a' THEN json_build_object('skillCount', body -> 'skillCount') END
            FROM observations WHERE hash = observation_hash) END)
        FROM endpoint_ratings AS rated JOIN endpoints ON id = endpoint_id
        WHERE run_id = ${run.id} AND is_listed AND endpoint_id > ${after} AND id > ${after}
        ORDER BY endpoint_id LIMIT ${ROWS_PER_PIECE}`,
    )
    const last = rows.at(-1)
    if (!last) return
    after = last[0]
    yield rows.map(
      ([
        id,
        url,
        protocol,
        service,
        reason,
        confirmed,
        counted,
        outcomes,
        category,
        categoryInherited,
        counts,
      ]) => ({
        id,
        url,
        protocol,
        service,
        verdict: reason && REASONS[reason].verdict,
        reason,
        uptime: { confirmed, counted },
        outcomes,
        category,
        categoryInherited,
        ...counts,
      }),
    )
  }
}

async function* walletRows(db: Queries, run: Run): AsyncGenerator<object[]> {
  for (let after = { network: '', address: '' }; ; ) {
    const rows = await db.$queryRaw<{ network: string; address: string; report: WalletReport }[]>`
      SELECT network, address, report - '{days, prices, neighbourhood}'::text[] AS report FROM wallet_ratings
      WHERE run_id = ${run.id} AND (network, address) > (${after.network}, ${after.address})
      ORDER BY network, address LIMIT ${ROWS_PER_PIECE}`
    const last = rows.at(-1)
    if (!last) return
    after = last
    yield rows.map(({ network, address, report }) => ({ network, address, ...walletFigures(report) }))
  }
}

function paymentSource({ id, status, network, problem, totals }: PaymentSummary): object {
  return {
    id,
    status,
    listings: 0,
    network,
    window: totals?.window ?? null,
    coverage: totals?.coverage ?? null,
    problem,
  }
}

function lookupSource({ id, status, problem, wanted, known }: LookupSummary): object {
  return { id, status, listings: 0, wanted, known, problem }
}

async function* runRows(db: Queries, run: Run): AsyncGenerator<object[]> {
  yield await db.run.findMany({
    where: { id: { lte: run.id } },
    select: { id: true, asOf: true },
    orderBy: { id: 'asc' },
  })
}

async function* probeRows(db: Queries, run: Run): AsyncGenerator<object[]> {
  for await (const lines of splitLines(readStagedProbes(db, run.id))) {
    const rows = lines.map((line): ProbesRow => JSON.parse(line))
    yield rows.filter(isListed).map(condensed)
  }
}

/**
 * The members of a run's data.json, in order. No list is read until it is wanted, and then a batch at a time.
 * Only the ranks are of the publishing transaction. The rest is read beside it, while it writes.
 */
export function snapshotSections(
  db: Database,
  tx: Queries,
  run: Run & { backdated: boolean; mode: Mode },
  summary: RunSummary,
): Section[] {
  const { formulaVersion, scorecardVersion, classifierVersion, robotsBlockedHosts } = summary
  const { sources, payments = [], lookups = [] } = summary
  const { id, asOf, mode, backdated } = run
  return [
    { name: 'formatVersion', value: FORMAT_VERSION },
    {
      name: 'run',
      value: {
        id,
        asOf,
        mode,
        backdated,
        formulaVersion,
        scorecardVersion,
        classifierVersion,
        robotsBlockedHosts,
      },
    },
    { name: 'sources', value: [...sources, ...payments.map(paymentSource), ...lookups.map(lookupSource)] },
    { name: 'services', batches: serviceRows(tx, run) },
    { name: 'endpoints', batches: readAhead(endpointRows(db, run)) },
    { name: 'wallets', batches: readAhead(walletRows(db, run)) },
    { name: 'runs', batches: runRows(db, run) },
    { name: 'probes', batches: probeRows(db, run) },
  ]
}
