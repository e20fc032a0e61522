import { BASE } from '@/lib/core/networks'
import { DAY_MS } from '@/lib/core/time'
import type { Flow } from '@/lib/graph/flows'
import type { PayerReport, ServiceDemand } from '@/lib/graph/report'
import { DEMAND } from '@/lib/graph/rules'
import { screen } from '@/lib/graph/screen'
import { demandOfServices } from '@/lib/graph/service-demand'
import { sellerWallets } from '@/lib/graph/ties'
import { reportWallet, type Survey } from '@/lib/graph/wallet-report'
import { demandEvidenceOf, measureDemand } from '@/lib/scoring/demand'
import { NOW, type Story } from './story'

export type PayerRow = Pick<PayerReport, 'payer' | 'volume' | 'independentVolume'> & { wallet: string }

export interface Measured {
  payers: PayerRow[]
  demand: Map<string, ServiceDemand>
  pointsOf(host: string): number
}

/** What the payment graph makes of a story whose every transfer has been read. */
export function measure({ movements, shops, namedExchange }: Story): Measured {
  const quotes = shops.map(({ host, wallet, price, isLate }, endpoint) => {
    const firstAt = isLate ? NOW : NOW - DAY_MS
    return { endpoint, service: host, wallet, scheme: 'exact', amount: BigInt(price), firstAt, lastAt: NOW }
  })
  const flows = movements.map(
    ({ at, from, to, amount, isPayment }, index): Flow => ({
      sender: from,
      recipient: to,
      payer: from,
      evidence: isPayment ? 'eip3009' : 'plain',
      amount: BigInt(amount),
      count: 1,
      at,
      transactions: [String(index)],
    }),
  )
  const sellers = sellerWallets({ quotes, listed: [], signed: [] }, 0)
  const named = new Map([[namedExchange, { kind: 'exchange', name: 'An exchange' } as const]])
  const survey: Survey = {
    screening: screen({ flows, since: 0, sellers, conduits: named, firstPaidAt: new Map() }),
    named,
    window: { since: NOW - DEMAND.windowDays * DAY_MS, until: NOW },
    spansOf: () => [{ from: 0, to: 0, since: 0, until: NOW }],
  }
  const demand = new Map(demandOfServices(survey, BASE, sellers))
  return {
    payers: [...sellers].flatMap(([wallet, seller]) =>
      reportWallet(survey, wallet, seller).payers.map((payer) => ({ ...payer, wallet })),
    ),
    demand,
    pointsOf: (host) => measureDemand(demandEvidenceOf([demand.get(host) as ServiceDemand]))[0] ?? 0,
  }
}

/** For each kind of payment, the share of the window's volume that was excluded. */
export function excludedShares({ kinds }: Story, payers: PayerRow[]): Record<string, number> {
  const totals = new Map<string, [paid: number, left: number]>()
  for (const { payer, wallet, volume, independentVolume } of payers) {
    const kind = kinds.get(`${payer} ${wallet}`) ?? 'unknown'
    const [paid, left] = totals.get(kind) ?? [0, 0]
    totals.set(kind, [paid + Number(volume), left + Number(independentVolume)])
  }
  return Object.fromEntries([...totals].map(([kind, [paid, left]]) => [kind, 1 - left / paid]))
}
