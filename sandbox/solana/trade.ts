import { faultOn } from '../behaviour/faults'
import { SERVICES } from '../catalogue'
import type { Service } from '../catalogue/types'
import { solanaAddress } from '../keys'
import { seededFraction, seededInteger } from '../seeded'
import { networksOf } from '../x402/networks'
import { paidRoutesOf } from '../x402/paid-routes'
import { amountOn, walletHolderOn } from '../x402/terms'
import { channelOpening, channelPayout } from './channels'
import { type Draft, exactPayment, type Leg, plainTransfer, type Version } from './drafts'

const SELLERS = SERVICES.filter((service) => service.x402 && networksOf(service).includes('solana'))
const REGULARS = ['amber', 'birch', 'cedar', 'dune', 'ember', 'fern'].map((name) => `${name}-agent`)
const CHANCE_OF_PURCHASE = 0.3
const VERSIONS: Version[] = ['legacy', 0, 1]

function purchase(buyer: string, seller: Service, night: number): Leg {
  const routes = paidRoutesOf(seller)
  const route = routes[seededInteger(0, routes.length - 1, buyer, seller.host, night, 'solana-route')]
  if (!route) throw new Error(`${seller.host} sells nothing`)
  const to = solanaAddress(walletHolderOn(seller, night))
  return { from: solanaAddress(buyer), to, amount: BigInt(amountOn(seller, route, night)) }
}

function settled(leg: Leg, version?: Version): Draft {
  return exactPayment(leg, solanaAddress('facilitator'), version)
}

function sellersOn(night: number): Service[] {
  return SELLERS.filter(
    (seller) => (night < 0 && seller.launchesOn === undefined) || faultOn(seller, night) === null,
  )
}

/** The regulars who pay a service on a night. */
export function solanaBuyersOn(seller: Service, night: number): string[] {
  if (!sellersOn(night).includes(seller)) return []
  return REGULARS.filter(
    (buyer) => seededFraction(buyer, seller.host, night, 'solana-purchase') < CHANCE_OF_PURCHASE,
  )
}

function regularPurchases(seller: Service, night: number): Draft[] {
  return solanaBuyersOn(seller, night).map((buyer) =>
    settled(purchase(buyer, seller, night), VERSIONS[REGULARS.indexOf(buyer) % VERSIONS.length]),
  )
}

/** What else befalls the sellers, one of them a night and each thing once a week. */
const INCIDENTS: ((seller: Service, night: number) => Draft[])[] = [
  (seller, night) => [{ ...settled(purchase('penniless-agent', seller, night)), fails: true }],
  (seller, night) => [plainTransfer({ ...purchase('well-wisher', seller, night), amount: 2_500_000n })],
  (seller, night) => {
    const { from: payer, to, amount } = purchase('metered-agent', seller, night)
    const channel = { payer, operator: solanaAddress('facilitator'), seller: to, salt: night }
    return [channelOpening(channel, 4n * amount), channelPayout(channel, amount, 3n * amount)]
  },
  (seller, night) => {
    const leg = purchase(`${seller.host}#own-buyer`, seller, night)
    return [
      plainTransfer({ from: leg.to, to: leg.from, amount: 2n * leg.amount }),
      settled(leg),
      settled(leg),
    ]
  },
]

/** A night's transactions, in order. Nights before the first run are negative. */
export function tradeOn(night: number): Draft[] {
  const open = sellersOn(night)
  const weekday = ((night % 7) + 7) % 7
  // Each has savings of its own, since one funder would make them a swarm.
  const topUps = REGULARS.filter((_, index) => index === weekday).map((buyer) =>
    plainTransfer({ from: solanaAddress(`${buyer}#savings`), to: solanaAddress(buyer), amount: 1_000_000n }),
  )
  const subject = open[weekday % open.length]
  const incidents = (subject && INCIDENTS[weekday]?.(subject, night)) ?? []
  return [...topUps, ...open.flatMap((seller) => regularPurchases(seller, night)), ...incidents]
}
