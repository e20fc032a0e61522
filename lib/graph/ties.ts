import { groupBy, uniqueBy } from '@/lib/core/collections'
import { DAY_MS } from '@/lib/core/time'
import { ownerOf } from '@/lib/protocols/service-id'
import { isCeiling } from '@/lib/protocols/x402/options'
import type { Flow } from './flows'
import { TIES, type Tie } from './report'
import { DEMAND } from './rules'
import type { Seller } from './screen'

const CLOSEST_FIRST = Object.keys(TIES)

/** A price and a recipient that an endpoint has quoted live. Times are in milliseconds. */
export interface Quote {
  endpoint: number
  service: string
  wallet: string
  scheme: string
  amount: bigint
  firstAt: number
  lastAt: number
}

export interface ServiceWallet {
  service: string
  wallet: string
}

/** Who says that which wallets are theirs, on one network. */
export interface Market {
  /** Every quote ever made of the wallets in question, since the first decides who is credited. */
  quotes: readonly Quote[]
  listed: readonly ServiceWallet[]
  signed: readonly ServiceWallet[]
}

export interface SellerWallet extends Seller {
  /** The closest first, so that no number of strangers can push the credited off a list that is cut short. */
  ties: Map<string, Tie>
  /** Those of the history's days. */
  quotes: Quote[]
}

export function isCredited(tie: Tie | undefined): boolean {
  return tie === 'signed' || tie === 'first'
}

function servicesIn(pairs: ServiceWallet[] = []): string[] {
  return [...new Set(pairs.map(({ service }) => service))]
}

function firstOwners(quotes: Quote[]): string[] {
  const first = quotes.reduce((earliest, { firstAt }) => Math.min(earliest, firstAt), Infinity)
  return [...new Set(servicesIn(quotes.filter(({ firstAt }) => firstAt === first)).map(ownerOf))].sort()
}

function tiesOf(quoting: string[], listed: string[], signed: string[], owners: string[]): Map<string, Tie> {
  // A signature for a service that does not take payment there must not take the credit from one that does.
  const [signers, firsts] = [new Set(signed), new Set(owners)]
  const isSigned = quoting.some((service) => signers.has(service))
  const tieOf = (service: string): Tie => {
    if (isSigned) return signers.has(service) ? 'signed' : 'elsewhere'
    if (!firsts.has(ownerOf(service))) return 'elsewhere'
    return owners.length === 1 ? 'first' : 'shared'
  }
  const ties = new Map([
    ...listed.map((service): [string, Tie] => [service, 'listed']),
    ...quoting.map((service): [string, Tie] => [service, tieOf(service)]),
  ])
  return new Map(
    [...ties].sort(([, one], [, other]) => CLOSEST_FIRST.indexOf(one) - CLOSEST_FIRST.indexOf(other)),
  )
}

/** Every wallet that is listed, or has been quoted since the given time, and which services it is credited to. */
export function sellerWallets(market: Market, since: number): Map<string, SellerWallet> {
  const recent = market.quotes.filter(({ lastAt }) => lastAt > since)
  const [everQuoted, quoted] = [market.quotes, recent].map((quotes) =>
    groupBy(quotes, ({ wallet }) => wallet),
  )
  const [listed, signed] = [market.listed, market.signed].map((pairs) =>
    groupBy(pairs, ({ wallet }) => wallet),
  )
  const quotersOf = new Map(
    Array.from(quoted ?? [], ([wallet, own]) => [wallet, servicesIn(own).map(ownerOf)]),
  )

  const wallets = new Set([...recent, ...market.listed].map(({ wallet }) => wallet))
  return new Map(
    [...wallets].map((wallet): [string, SellerWallet] => {
      const quotes = quoted?.get(wallet) ?? []
      const owners = firstOwners(everQuoted?.get(wallet) ?? [])
      const ties = tiesOf(
        servicesIn(quotes),
        servicesIn(listed?.get(wallet)),
        servicesIn(signed?.get(wallet)),
        owners,
      )
      // Only the credited domain's word counts here, or a stranger could name a seller's buyers as its own wallets.
      const credited = new Set(
        [...ties].flatMap(([service, tie]) => (isCredited(tie) ? [ownerOf(service)] : [])),
      )
      const owns = (other: string): boolean =>
        quotersOf.get(other)?.some((owner) => credited.has(owner)) ?? false
      return [wallet, { operator: owners.join(' ') || wallet, owns, ties, quotes }]
    }),
  )
}

function fits(quote: Quote, { amount, at }: Pick<Flow, 'amount' | 'at'>): boolean {
  if (at - quote.lastAt > DEMAND.windowDays * DAY_MS) return false
  // A batch pays for any number of calls at once.
  return (
    quote.scheme === 'batch-settlement' ||
    (isCeiling(quote) ? amount <= quote.amount : amount === quote.amount)
  )
}

/** One quote for each credited endpoint whose price a payment fits. Nothing on chain says which it paid for. */
export function quotesFitting({ quotes, ties }: SellerWallet, payment: Flow): Quote[] {
  const fitting = quotes.filter((quote) => fits(quote, payment) && isCredited(ties.get(quote.service)))
  const seen = new Set<number>()
  return fitting.filter(({ endpoint }) => !seen.has(endpoint) && seen.add(endpoint))
}

/** Whether a buyer's own payment is of a price that this very service quoted. A batch's price would fit any. */
export function fitsPriceOf(
  service: string,
  { quotes }: SellerWallet,
  payment: Pick<Flow, 'amount' | 'at'>,
): boolean {
  return quotes.some(
    (quote) => quote.service === service && quote.scheme !== 'batch-settlement' && fits(quote, payment),
  )
}

/** The services that share the credit for a payment. A wallet that is signed for needs no price to fit. */
export function servicesCredited(wallet: SellerWallet, payment: Flow): string[] {
  const byPrice = servicesIn(quotesFitting(wallet, payment))
  return byPrice.length > 0
    ? byPrice
    : [...wallet.ties].flatMap(([id, tie]) => (tie === 'signed' ? [id] : []))
}

/** Whether some endpoint's latest quotes each named a wallet that it named on no other night. */
export function isRotating(quotes: readonly Quote[]): boolean {
  return [...groupBy(quotes, ({ endpoint }) => endpoint).values()].some((own) => {
    if (own.length < DEMAND.rotatingWallets) return false
    const latest = uniqueBy(
      own.toSorted((one, other) => other.lastAt - one.lastAt),
      ({ lastAt }) => lastAt,
    ).slice(0, DEMAND.rotatingWallets)
    const isOnce = ({ wallet, lastAt }: Quote): boolean =>
      own.every((quote) => quote.wallet !== wallet || (quote.firstAt === lastAt && quote.lastAt === lastAt))
    return latest.length === DEMAND.rotatingWallets && latest.every(isOnce)
  })
}
