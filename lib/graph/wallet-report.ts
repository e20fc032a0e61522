import { groupBy } from '@/lib/core/collections'
import type { Conduits } from '@/lib/protocols/transfer'
import { coverageOf, isWithin, meanCoverage, type Period, type Span } from './coverage'
import { daysOf } from './days'
import { type Flow, isPayment, largestFirst, total } from './flows'
import {
  amountsOf,
  excludedParts,
  findingsOf,
  independentOf,
  isConcentrated,
  openPart,
  whole,
} from './funnel'
import type { Exclusion, Neighbourhood, Party, PayerReport, PriceMatch, WalletReport } from './report'
import type { Screening } from './screen'
import { quotesFitting, type SellerWallet } from './ties'

const KEPT = { payments: 20, links: 64, prices: 12, endpoints: 20, services: 500 }
const DRAWN = { independent: 6, excluded: 6, outflows: 4 }

/** What the reports are made from. */
export interface Survey {
  screening: Screening
  named: Conduits
  window: Period
  /** What has been read of an address's transfers in one direction. */
  spansOf(address: string, direction: 'in' | 'out'): Span[]
}

/** A wallet's inflows in time order: all that are kept, and those of the window. */
export interface Inflows {
  history: Flow[]
  recent: Flow[]
}

export function inflowsOf({ screening, window }: Survey, wallet: string): Inflows {
  const history = screening.inflows.get(wallet)
  return { history, recent: history.filter(({ at }) => isWithin(at, window)) }
}

function exclusionsOf(flows: Flow[]): Exclusion[] {
  const exclusions = [...groupBy(excludedParts(flows), ({ rule }) => rule)].map(
    ([rule, parts]): Exclusion => {
      const largest = largestFirst(parts, ({ volume }) => volume)
      const payments = parts.flatMap(({ payment, count }) => payment.transactions.slice(0, count))
      return {
        rule,
        ...amountsOf(parts),
        payments: [...new Set(payments)].slice(0, KEPT.payments),
        via: largest[0]?.via ?? [],
        links: [...new Set(largest.flatMap(({ links }) => links))].slice(0, KEPT.links),
      }
    },
  )
  return largestFirst(exclusions, ({ volume }) => BigInt(volume))
}

function payersOf({ screening }: Survey, address: string, recent: Flow[]): PayerReport[] {
  const payers = [...groupBy(recent.filter(isPayment), ({ payer }) => payer ?? '')].map(
    ([payer, payments]) => {
      const independent = amountsOf(payments.map(openPart))
      const { count, volume } = amountsOf(payments.map(whole))
      return {
        payer,
        count,
        volume,
        independentCount: independent.count,
        independentVolume: independent.volume,
        standing: screening.standingOf(payer, address),
        exclusions: payments.some(({ excluded }) => excluded.length > 0) ? exclusionsOf(payments) : [],
      }
    },
  )
  return largestFirst(payers, ({ volume }) => BigInt(volume))
}

function pricesOf(wallet: SellerWallet, recent: Flow[]): PriceMatch[] {
  return [...groupBy(independentOf(recent), ({ amount }) => amount)]
    .map(([amount, payments]) => ({ amount: String(amount), ...amountsOf(payments.map(openPart)), payments }))
    .sort((one, other) => other.count - one.count)
    .slice(0, KEPT.prices)
    .map(({ payments, ...price }) => ({
      ...price,
      endpoints: quotesFitting(wallet, payments[0] as Flow)
        .slice(0, KEPT.endpoints)
        .map(({ endpoint, service }) => ({ id: endpoint, service })),
    }))
}

function neighbourhoodOf(
  { screening, named }: Survey,
  address: string,
  payers: PayerReport[],
): Neighbourhood {
  const partyAt = (address: string): Party => ({
    address,
    conduit: named.get(address)?.name ?? (screening.conduits.has(address) ? 'Acts like an exchange' : null),
  })
  const known = payers.filter(({ payer }) => payer !== '')
  const drawn = new Set([
    ...known.filter(({ exclusions }) => exclusions.length === 0).slice(0, DRAWN.independent),
    ...known.filter(({ exclusions }) => exclusions.length > 0).slice(0, DRAWN.excluded),
  ])
  const others = known.filter((payer) => !drawn.has(payer))
  return {
    payers: [...drawn].map(({ payer, volume, exclusions: [exclusion] }) => {
      const [funding] = largestFirst(screening.links.into(payer), (link) => link.volume)
      const funder = funding?.volume ? partyAt(funding.from) : null
      return { address: payer, volume, rule: exclusion?.rule ?? null, via: exclusion?.via ?? [], funder }
    }),
    otherPayers: { payers: others.length, volume: String(total(others.map(({ volume }) => BigInt(volume)))) },
    outflows: largestFirst(screening.links.from(address), ({ volume }) => volume)
      .filter(({ volume }) => volume > 0n)
      .slice(0, DRAWN.outflows)
      .map(({ to, volume }) => ({ ...partyAt(to), volume: String(volume) })),
  }
}

export function reportWallet(
  survey: Survey,
  address: string,
  wallet: SellerWallet,
): { report: WalletReport; payers: PayerReport[] } {
  const { spansOf, window } = survey
  const { history, recent } = inflowsOf(survey, address)
  const findings = findingsOf(recent)
  const payers = payersOf(survey, address, recent)
  const funding = payers.flatMap(({ payer }) => (payer === '' ? [] : [spansOf(payer, 'in')]))
  const report: WalletReport = {
    ...findings,
    coverage: coverageOf(spansOf(address, 'in'), window),
    screening: {
      outflows: coverageOf(spansOf(address, 'out'), window),
      funding: meanCoverage(funding, window),
    },
    isConcentrated: isConcentrated(findings.funnel),
    days: daysOf([history], [spansOf(address, 'in')], window.until),
    services: [...wallet.ties].slice(0, KEPT.services).map(([id, tie]) => ({ id, tie })),
    prices: pricesOf(wallet, recent),
    neighbourhood: neighbourhoodOf(survey, address, payers),
  }
  return { report, payers }
}
