import { groupBy } from '@/lib/core/collections'
import type { Conduits } from '@/lib/protocols/transfer'
import { clustersOf } from './clusters'
import { exclude, type Flow, isPayment, isVerified, type Payment, volumeOf } from './flows'
import { findHubs, takesDeposits } from './hubs'
import { type Links, linkBetween, linksOf, type Purchases } from './links'
import { excludeLoops } from './loops'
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
  flows: readonly Flow[]
  /** When the history begins, in milliseconds. Older flows show only who set a wallet up. */
  since: number
  sellers: ReadonlyMap<string, Seller>
  conduits: Conduits
  /** In milliseconds, however long ago. */
  firstPaidAt: ReadonlyMap<string, number>
  reinstatements?: readonly Reinstatement[]
}

export interface Screening extends Standings {
  /** Each seller's inflows in time order. The verified ones are Payments. */
  inflows: Map<string, Flow[]>
  clusterOf(address: string): string
  links: Links
  /** The named conduits, and the addresses that act like them. */
  conduits: ReadonlySet<string>
}

/** A copy for the rules to work on. Spelling out its fields is far faster than spreading them. */
function admit(flow: Flow, { sellers, conduits }: Economy): Flow | Payment {
  const { sender, recipient, evidence, amount, count, at, transactions } = flow
  const payer = flow.payer !== null && conduits.has(flow.payer) ? null : flow.payer
  return sellers.has(recipient) && isVerified(flow)
    ? {
        sender,
        recipient,
        payer,
        evidence,
        amount,
        count,
        at,
        transactions,
        open: volumeOf(flow),
        excluded: [],
      }
    : { sender, recipient, payer, evidence, amount, count, at, transactions }
}

function purchasesOf(payments: Payment[]): Purchases {
  const byPayer = groupBy(payments, ({ payer }) => payer ?? '')
  return new Map([...byPayer].map(([payer, paid]) => [payer, groupBy(paid, ({ recipient }) => recipient)]))
}

/** What went straight back funds nothing else, so it is also taken off both links. */
function netReturns(links: Links, flows: Flow[], purchases: Purchases): void {
  const returns = flows.filter(
    (flow) =>
      !isPayment(flow) && flow.amount > 0n && purchases.get(flow.recipient)?.has(flow.payer ?? flow.sender),
  )
  const pairs = groupBy(returns, ({ payer, sender, recipient }) => `${payer ?? sender} ${recipient}`)
  for (const [pair, sent] of pairs) {
    const [seller = '', payer = ''] = pair.split(' ')
    const netted = excludeReturns(purchases.get(payer)?.get(seller) ?? [], sent)
    for (const link of [linkBetween(links, seller, payer), linkBetween(links, payer, seller)])
      if (link) link.volume -= netted
  }
}

/** Applies every exclusion rule in turn, the most direct first, and weighs the payers by what is left. */
export function screen(economy: Economy): Screening {
  const { sellers, conduits: named, firstPaidAt, since, reinstatements = [] } = economy
  const flows = economy.flows.map((flow) => admit(flow, economy)).sort((one, other) => one.at - other.at)
  const payments = flows.filter(isPayment)
  for (const payment of payments) {
    const { payer, recipient, open } = payment
    const isOwn = payer !== null && (payer === recipient || sellers.get(recipient)?.owns(payer))
    if (payer === null || isOwn)
      exclude([payment], open, { rule: isOwn ? 'self_payment' : 'payer_unknown', via: [], links: [] })
  }

  const purchases = purchasesOf(payments.filter(({ open }) => open > 0n))
  const links = linksOf(flows, since)
  netReturns(
    links,
    flows.filter(({ at }) => at > since),
    purchases,
  )
  const conduits = new Set([...named.keys(), ...findHubs(links, purchases)])
  excludeLoops(links, purchases, conduits)
  excludeSwarms({ links, conduits, firstPaidAt }, purchases)
  reinstate(payments, reinstatements)
  // Funding many buyers takes only cents, so that alone must not make each of them a cluster.
  const exchanges = new Set([...conduits].filter((one) => named.has(one) || takesDeposits(links, one)))
  return {
    inflows: groupBy(
      flows.filter(({ recipient }) => sellers.has(recipient)),
      ({ recipient }) => recipient,
    ),
    ...standingsOf(payments, (wallet) => sellers.get(wallet)?.operator ?? wallet),
    clusterOf: clustersOf({ links, conduits: exchanges, firstPaidAt }),
    links,
    conduits,
  }
}
