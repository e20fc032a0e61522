import { addTo } from '@/lib/core/maps'
import type { Conduits } from '@/lib/protocols/transfer'
import { Books, type FlowsByAddress } from './books'
import { clustersOf } from './clusters'
import { FlowTable } from './flow-table'
import { exclude, type Flow, type Payment } from './flows'
import { findHubs, takesDeposits } from './hubs'
import { Links } from './links'
import { excludeLoops } from './loops'
import { NONE } from './packed/numbering'
import { type Purchase, Purchases } from './purchases'
import { type Reinstatement, reinstate } from './reinstate'
import { excludeReturns } from './returns'
import { type Standings, standingsOf } from './standing'
import { excludeSwarms } from './swarms'

export interface Seller {
  /** Who runs it, as far as is known. A payer's standing counts two wallets of one operator as one seller. */
  operator: string
  /** Whether its operator quotes that wallet too. */
  owns(wallet: string): boolean
}

export interface Economy {
  flows: FlowTable | readonly Flow[]
  /** When the history begins, in milliseconds. Older flows show only who set a wallet up. */
  since: number
  sellers: ReadonlyMap<string, Seller>
  conduits: Conduits
  /** In milliseconds, however long ago. */
  firstPaidAt: ReadonlyMap<string, number>
  reinstatements?: readonly Reinstatement[]
}

export interface Screening extends Standings {
  /** Each seller's inflows. The verified ones are Payments. */
  inflows: FlowsByAddress<Flow>
  /** Each known payer's. */
  payments: FlowsByAddress<Payment>
  clusterOf(address: string): string
  links: Links
  /** The named conduits, and the addresses that act like them. */
  conduits: ReadonlySet<string>
}

/** Excludes the payments that have no payer but the seller, or none that can be seen. The rest are purchases. */
function excludeOwn(books: Books, sellers: Economy['sellers']): Purchases {
  const { addresses } = books
  const isPurchase = new Uint8Array(books.length)
  for (let flow = 0; flow < books.length; flow++) {
    if (!books.isPayment(flow)) continue
    const [payer, wallet] = [books.payerOf(flow), books.recipientOf(flow)]
    const isOwn =
      payer !== NONE &&
      (payer === wallet || sellers.get(addresses.keyOf(wallet))?.owns(addresses.keyOf(payer)))
    if (payer !== NONE && !isOwn) isPurchase[flow] = 1
    else {
      const rule = isOwn ? 'self_payment' : 'payer_unknown'
      exclude([books.edit(flow)], books.volumeOf(flow), { rule, via: [], links: [] })
    }
  }
  return new Purchases(books, (flow) => isPurchase[flow] === 1)
}

/** What went straight back funds nothing else, so it is also taken off both links. */
function netReturns(links: Links, purchases: Purchases, since: number): void {
  const { books } = links
  const returns = new Map<Purchase, Flow[]>()
  for (let flow = 0; flow < books.length; flow++) {
    if (books.isPayment(flow) || !books.isSeller(books.sourceOf(flow))) continue
    const { sender, payer, recipient, amount, at } = books.read(flow)
    const purchase = purchases.between(recipient, payer ?? sender)
    if (purchase && amount > 0n && at > since) addTo(returns, purchase, books.cite(flow))
  }
  for (const [purchase, sent] of returns) {
    const { seller, payer } = purchase
    const netted = excludeReturns(purchases.paymentsOf(purchase), sent)
    for (const link of [links.between(seller, payer), links.between(payer, seller)])
      if (link) link.volume -= netted
  }
}

/** Applies every rule in turn, the most direct first. Gives the named conduits and those that act like them. */
function applyRules(links: Links, economy: Economy): Set<string> {
  const { sellers, firstPaidAt, since, reinstatements = [] } = economy
  const purchases = excludeOwn(links.books, sellers)
  netReturns(links, purchases, since)
  const conduits = new Set([...economy.conduits.keys(), ...findHubs(links, purchases)])
  excludeLoops(links, purchases, conduits)
  excludeSwarms({ links, conduits, firstPaidAt }, purchases)
  reinstate(links.books.edited(), reinstatements)
  return conduits
}

/** Takes out what is not independent, and weighs the payers by what is left. */
export function screen(economy: Economy): Screening {
  const { flows, sellers, conduits: named, firstPaidAt } = economy
  const table = flows instanceof FlowTable ? flows : new FlowTable(flows)
  const books = new Books(table, sellers.keys(), named.keys())
  const links = new Links(books, economy.since)
  const conduits = applyRules(links, economy)
  // Funding many buyers takes only cents, so that alone must not make each of them a cluster.
  const exchanges = new Set([...conduits].filter((one) => named.has(one) || takesDeposits(links, one)))
  const payments = books.by<Payment>((flow) => (books.isPayment(flow) ? books.payerOf(flow) : NONE))
  return {
    inflows: books.by((flow) => (books.isSeller(books.recipientOf(flow)) ? books.recipientOf(flow) : NONE)),
    payments,
    ...standingsOf(books, payments, (wallet) => sellers.get(wallet)?.operator ?? wallet),
    clusterOf: clustersOf({ links, conduits: exchanges, firstPaidAt }),
    links,
    conduits,
  }
}
