import { groupBy } from '@/lib/core/collections'
import { DAY_MS } from '@/lib/core/time'
import type { Period, Span } from '@/lib/graph/coverage'
import type { FlowTable } from '@/lib/graph/flow-table'
import type { Reinstatement } from '@/lib/graph/reinstate'
import type { ServiceDemand } from '@/lib/graph/report'
import { DEMAND } from '@/lib/graph/rules'
import { screen } from '@/lib/graph/screen'
import { demandOfServices } from '@/lib/graph/service-demand'
import { type Market, type SellerWallet, type ServiceWallet, sellerWallets } from '@/lib/graph/ties'
import type { Survey } from '@/lib/graph/wallet-report'
import type { Conduits } from '@/lib/protocols/transfer'

/** What has been read of an address's transfers in one direction. */
export interface Reading {
  address: string
  direction: 'in' | 'out'
  spans: Span[]
}

/** All that one network's figures rest on. Each run publishes it, so that anyone can work them out again. */
export interface GraphInputs {
  network: string
  window: Period
  market: Market
  conduits: Conduits
  flows: FlowTable
  firstPaidAt: ReadonlyMap<string, number>
  reinstatements: readonly Reinstatement[]
  testWallets: readonly ServiceWallet[]
  readings: readonly Reading[]
}

export interface Analysis {
  survey: Survey
  sellers: Map<string, SellerWallet>
  demands(): Iterable<[service: string, demand: ServiceDemand]>
}

/** The one way from a network's inputs to its figures, for a run and for whoever checks it. */
export function analyse(inputs: GraphInputs, asOf: Date): Analysis {
  const { network, window, conduits, flows, firstPaidAt, reinstatements } = inputs
  const since = asOf.getTime() - DEMAND.historyDays * DAY_MS
  const sellers = sellerWallets(inputs.market, since)
  const read = { in: new Map<string, Span[]>(), out: new Map<string, Span[]>() }
  for (const { address, direction, spans } of inputs.readings) read[direction].set(address, spans)
  const survey: Survey = {
    screening: screen({ flows, since, sellers, conduits, firstPaidAt, reinstatements }),
    named: conduits,
    window,
    spansOf: (address, direction) => read[direction].get(address) ?? [],
  }
  const testWallets = new Map(
    Array.from(
      groupBy(inputs.testWallets, ({ service }) => service),
      ([service, own]) => [service, new Set(own.map(({ wallet }) => wallet))],
    ),
  )
  return { survey, sellers, demands: () => demandOfServices(survey, network, sellers, testWallets) }
}
