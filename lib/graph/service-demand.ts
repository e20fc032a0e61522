import { groupBy } from '@/lib/core/collections'
import { remember } from '@/lib/core/maps'
import { meanCoverage } from './coverage'
import { type CreditFigures, creditFiguresOf, type Takings } from './credits'
import { daysOf } from './days'
import { FindingsTally, independentOf, isConcentrated } from './funnel'
import { type Lot, lotsByService } from './lots'
import type { ServiceDemand, Tie } from './report'
import { isCredited, isRotating, type Quote, type SellerWallet } from './ties'
import { salesAmong } from './usage'
import { type Inflows, inflowsOf, type Survey } from './wallet-report'

const WALLETS_KEPT = 60

/** For each service, the payers that its owner has declared as its own. */
export type TestWallets = ReadonlyMap<string, ReadonlySet<string>>

interface Holding {
  service: string
  address: string
  tie: Tie
  quotes: Quote[]
}

type WalletFigures = Pick<
  ServiceDemand,
  'funnel' | 'evidence' | 'excluded' | 'coverage' | 'isConcentrated' | 'days'
>

/** A wallet's payments, which are held only until the last service that is credited from it is done. */
interface Till {
  inflows: Inflows
  recent: Map<string, Lot[]>
  sales: Map<string, Lot[]>
  servicesLeft: number
  /** One platform's wallet can serve thousands of services, and those with the same takings have the same figures. */
  walletFigures: Map<string, WalletFigures>
  creditFigures: Map<string, CreditFigures>
}

function openTill(survey: Survey, address: string, wallet: SellerWallet): Till {
  const inflows = inflowsOf(survey, address)
  return {
    inflows,
    recent: lotsByService(wallet, independentOf(inflows.recent)),
    sales: lotsByService(wallet, salesAmong(survey, inflows.history)),
    servicesLeft: [...wallet.ties.values()].filter(isCredited).length,
    walletFigures: new Map(),
    creditFigures: new Map(),
  }
}

function nameOf({ address, isSigned, recent, sales }: Takings): string {
  return [address, isSigned, ...[recent, sales].map((lots) => lots.map(({ number }) => number))].join(' ')
}

function holdingsOf(address: string, { ties, quotes }: SellerWallet): Holding[] {
  const quotesOf = groupBy(quotes, ({ service }) => service)
  return [...ties].map(([service, tie]) => ({ service, address, tie, quotes: quotesOf.get(service) ?? [] }))
}

function walletsOf(holdings: Holding[]): ServiceDemand['wallets'] {
  const timeOf = (times: number[], pick: (one: number, other: number) => number): string | null =>
    times.length === 0 ? null : new Date(times.reduce((one, other) => pick(one, other))).toISOString()
  return holdings
    .map(({ address, tie, quotes }) => ({
      address,
      tie,
      firstQuotedAt: timeOf(
        quotes.map(({ firstAt }) => firstAt),
        Math.min,
      ),
      lastQuotedAt: timeOf(
        quotes.map(({ lastAt }) => lastAt),
        Math.max,
      ),
    }))
    .sort((one, other) => (other.lastQuotedAt ?? '').localeCompare(one.lastQuotedAt ?? ''))
    .slice(0, WALLETS_KEPT)
}

function walletFiguresOf(survey: Survey, addresses: string[], inflows: Inflows[]): WalletFigures {
  const spans = addresses.map((address) => survey.spansOf(address, 'in'))
  const tally = new FindingsTally()
  for (const { recent } of inflows) tally.addWallet(recent)
  const { findings } = tally
  return {
    ...findings,
    coverage: meanCoverage(spans, survey.window),
    isConcentrated: isConcentrated(findings.funnel),
    days: daysOf(
      inflows.map(({ history }) => history),
      spans,
      survey.window.until,
    ),
  }
}

/** The demand of every service that lists or quotes one of a network's wallets. */
export function* demandOfServices(
  survey: Survey,
  network: string,
  wallets: Map<string, SellerWallet>,
  testWallets: TestWallets = new Map(),
): Generator<[service: string, demand: ServiceDemand]> {
  const everyHolding = [...wallets].flatMap(([address, wallet]) => holdingsOf(address, wallet))
  const tills = new Map<string, Till>()
  const tillAt = (address: string): Till =>
    remember(tills, address, () => openTill(survey, address, wallets.get(address) as SellerWallet))

  for (const [service, holdings] of groupBy(everyHolding, (holding) => holding.service)) {
    const takings = holdings
      .filter(({ tie }) => isCredited(tie))
      .map(({ address, tie }): Takings => {
        const { recent, sales } = tillAt(address)
        return {
          address,
          isSigned: tie === 'signed',
          recent: recent.get(service) ?? [],
          sales: sales.get(service) ?? [],
        }
      })
    const addresses = takings.map(({ address }) => address)
    const own = addresses.map(tillAt)
    const declared = testWallets.get(service)
    const name = [...takings.map(nameOf), declared ? service : ''].join('\n')
    const demand: ServiceDemand = {
      ...remember(own[0]?.walletFigures ?? new Map(), addresses.join(), () =>
        walletFiguresOf(
          survey,
          addresses,
          own.map(({ inflows }) => inflows),
        ),
      ),
      network,
      wallets: walletsOf(holdings),
      isRotating: isRotating(holdings.flatMap(({ quotes }) => quotes)),
      ...remember(own[0]?.creditFigures ?? new Map(), name, () => creditFiguresOf(survey, takings, declared)),
    }
    for (const address of addresses) if (--tillAt(address).servicesLeft === 0) tills.delete(address)
    yield [service, demand]
  }
}
