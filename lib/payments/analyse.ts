import type { Config } from '@/lib/core/config'
import { withTightHeap } from '@/lib/core/heap'
import type { Run } from '@/lib/core/run'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import type { Period } from '@/lib/graph/coverage'
import { FlowTable } from '@/lib/graph/flow-table'
import type { Flow } from '@/lib/graph/flows'
import { DEMAND } from '@/lib/graph/rules'
import { totalsOf } from '@/lib/graph/totals'
import { paymentsPart } from '@/lib/snapshots/files'
import { linesOf } from '@/lib/snapshots/lines'
import { flowRowOf, rowsBeforeFlows } from '@/lib/snapshots/payment-rows'
import { storePart } from '@/lib/snapshots/store'
import { casesByService, loadReinstatements, loadTestWallets } from './amendments'
import { loadConduits } from './conduits'
import { analyse, type GraphInputs } from './inputs'
import { loadMarket, type PaymentNetwork } from './market'
import type { Tip } from './scanner'
import { storeFigures } from './store-figures'
import { readFlows } from './stored-flows'
import { isRecent } from './tips'
import { loadFirstPayments } from './transfers'
import { loadReadings } from './watches'

function windowOf({ asOf }: Run, tip: Tip | null): Period {
  const now = asOf.getTime()
  return { since: now - DEMAND.windowDays * DAY_MS, until: tip && isRecent(tip, asOf) ? tip.at : now }
}

/** The text of a network's part. Each flow joins the inputs as it is written, so that the two cannot differ. */
async function* partOf(
  inputs: GraphInputs,
  slices: AsyncIterable<Iterable<Flow>>,
): AsyncGenerator<Uint8Array> {
  function* taken(flows: Iterable<Flow>): Generator<object> {
    for (const flow of flows) {
      inputs.flows.add(flow)
      yield flowRowOf(flow)
    }
  }
  for (const lines of linesOf(rowsBeforeFlows(inputs))) yield Buffer.from(lines)
  for await (const flows of slices) for (const lines of linesOf(taken(flows))) yield Buffer.from(lines)
}

async function screenOnce(
  db: Database,
  tx: Queries,
  config: Config,
  run: Run,
  network: PaymentNetwork,
): Promise<void> {
  const where = { runId_network: { runId: run.id, network } }
  await tx.$executeRaw`SELECT FROM scans WHERE run_id = ${run.id} AND network = ${network} FOR UPDATE`
  const scan = await tx.scan.findUniqueOrThrow({ where })
  if (scan.totals) return

  const window = windowOf(run, scan.tip as Tip | null)
  const reinstatements = await loadReinstatements(tx, network)
  const flows = new FlowTable()
  // The large ones are read on other connections, so that PostgreSQL finds one while another is being parsed.
  const [market, firstPaidAt, readings] = await Promise.all([
    loadMarket(db, network, run),
    loadFirstPayments(db, network, run.asOf, flows.addresses),
    loadReadings(db, network, flows.addresses),
  ])
  const inputs: GraphInputs = {
    network,
    window,
    market,
    conduits: await loadConduits(tx, config),
    flows,
    firstPaidAt,
    reinstatements,
    testWallets: await loadTestWallets(tx),
    readings,
  }
  const slices = readFlows(db, network, { windowStart: new Date(window.since), reinstatements })
  await storePart(tx, run.id, paymentsPart(network), partOf(inputs, slices))
  await withTightHeap(async () => {
    const analysis = analyse(inputs, run.asOf)
    const { survey, sellers } = analysis
    await storeFigures(tx, { run_id: run.id, network }, analysis, casesByService(reinstatements, sellers))
    const totals = totalsOf(survey, [...sellers.keys()]) as unknown as Prisma.InputJsonValue
    await tx.scan.update({ where, data: { totals } })
  })
}

/** Screens a network's stored transfers, and writes at once what went in and every wallet's, payer's and service's figures. */
export function analyseNetwork(
  db: Database,
  config: Config,
  run: Run,
  network: PaymentNetwork,
): Promise<void> {
  // The usual limit would fail a large network on a slow machine every night.
  return db.$transaction((tx) => screenOnce(db, tx, config, run, network), { timeout: HOUR_MS })
}
