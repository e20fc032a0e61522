// How a wallet came to be the one that an endpoint names.
import { DAY_MS } from '@/lib/core/time'
import { DEMAND } from '@/lib/graph/rules'
import { kindOf, type PaymentOption } from '@/lib/protocols/x402/options'
import {
  CHECK,
  type EndpointFacts,
  type Facts,
  offersOf,
  type Sighting,
  type Signer,
  type Terms,
} from './facts'

type Recipient = Pick<PaymentOption, 'network' | 'payTo'>

export interface Arrival {
  payTo: string
  since: number
  /** In days, by the last terms seen: while we do not look, no wallet grows older. */
  age: number
  /** The older wallet that it replaced or joined, on the same endpoint and network. */
  former: string | null
  /** Before it, the endpoint or the service was paid at other wallets. */
  isLatecomer: boolean
  /** A listing has named another wallet ever since. */
  isContradicted: boolean
  isProvenByOwner: boolean
}

function names({ options }: Terms, { network, payTo }: Recipient): boolean {
  return options.some((option) => option.network === network && option.payTo === payTo)
}

/** One for each wallet and network, the latest first. */
export function sightingsOf({
  sightings,
  recentTerms,
}: Pick<EndpointFacts, 'sightings' | 'recentTerms'>): Sighting[] {
  const merged: Sighting[] = []
  const note = ({ network, payTo }: Recipient, firstAt: number, lastAt: number): void => {
    const same = merged.find((other) => other.payTo === payTo && other.network === network)
    if (!same) return void merged.push({ network, payTo, firstAt, lastAt })
    same.firstAt = Math.min(same.firstAt, firstAt)
    same.lastAt = Math.max(same.lastAt, lastAt)
  }
  for (const sighting of sightings) note(sighting, sighting.firstAt, sighting.lastAt)
  for (const { at, options } of recentTerms) for (const option of options) note(option, at, at)
  return merged.sort((one, other) => other.lastAt - one.lastAt)
}

/** Whether it names a new wallet each time. One that has only just left a steady wallet has changed, not rotated. */
export function rotatesOn(endpoint: EndpointFacts, network: string): boolean {
  const all = sightingsOf(endpoint).filter((sighting) => sighting.network === network)
  const nights = [...new Set(all.map(({ lastAt }) => lastAt))]
  const [latest = 0] = nights
  const earliest = nights[DEMAND.rotatingWallets - 1]
  if (earliest === undefined) return false
  const since = Math.min(earliest, latest - CHECK.changedWalletDays * DAY_MS)
  return all.every(({ firstAt, lastAt }) => firstAt === lastAt || lastAt < since)
}

export function contradicts({ listedOptions }: Terms, offer: PaymentOption): boolean {
  const listed = listedOptions.filter((option) => kindOf(option) === kindOf(offer))
  return listed.length > 0 && listed.every(({ payTo }) => payTo !== offer.payTo)
}

/**
 * Whoever swaps a wallet holds the new one, and can publish a file on the server that they broke into. So a signature
 * counts only from an account that controls the DNS, holds the old wallet, or had proven the service beforehand. The
 * old wallet is the oldest of the month before, or a second swap could be vouched for by the first.
 */
function isVouchedFor(
  signers: Signer[],
  { recentTerms }: EndpointFacts,
  older: Sighting[],
  since: number,
): boolean {
  const lately = older.filter(({ lastAt }) => lastAt >= since - CHECK.newWalletDays * DAY_MS)
  const incumbents = lately.length > 0 ? lately : older.slice(0, 1)
  const firstAt = Math.min(...incumbents.map((sighting) => sighting.firstAt))
  const old = incumbents.filter((sighting) => sighting.firstAt === firstAt)
  const firstChange = Math.min(since, ...incumbents.flatMap((one) => (old.includes(one) ? [] : one.firstAt)))
  // The swap came at some time after the last run that did not see it.
  const undisturbedAt =
    recentTerms.find(({ at }) => at < firstChange)?.at ?? Math.min(old[0]?.lastAt ?? since, since)
  return signers.some(
    ({ isOwnerByDns, ownerSince, wallets }) =>
      isOwnerByDns ||
      (ownerSince !== null && ownerSince <= undisturbedAt) ||
      old.some(({ payTo }) => wallets.includes(payTo)),
  )
}

function arrivalOf(facts: Facts, endpoint: EndpointFacts, offer: PaymentOption): Arrival[] {
  const { network, payTo } = offer
  const { terms, recentTerms } = endpoint
  const all = sightingsOf(endpoint)
  const own = all.find((sighting) => sighting.network === network && sighting.payTo === payTo)
  if (!own || !terms || !names(terms, offer) || rotatesOn(endpoint, network)) return []

  const older = all.filter((other) => other.payTo !== payTo && other.firstAt < own.firstAt)
  const former = older.find((other) => other.network === network)
  // One that comes back is new again if it ousts an older wallet, and not if it is put back after a break-in.
  const lastAbsentAt = recentTerms.find((then) => !names(then, offer))?.at ?? Infinity
  const returnedAt = recentTerms.findLast(({ at }) => at > lastAbsentAt)?.at
  const since = (former && former.lastAt >= lastAbsentAt ? returnedAt : undefined) ?? own.firstAt
  const named = recentTerms.filter((then) => then.at >= since && names(then, offer))
  const isNewAddress = all.every((other) => other.payTo !== payTo || other.firstAt >= since)
  const wallet = facts.wallets.find(({ address }) => address === payTo)
  return [
    {
      payTo,
      since,
      age: (terms.at - since) / DAY_MS,
      former: former?.payTo ?? null,
      isLatecomer: former !== undefined || (isNewAddress && older.length > 0) || wallet?.isLatecomer === true,
      isContradicted: named.at(-1)?.at === since && named.every((then) => contradicts(then, offer)),
      isProvenByOwner: isVouchedFor(wallet?.signers ?? [], endpoint, older, since),
    },
  ]
}

/** Several rules ask of the same facts. */
const arrivalsOf = new WeakMap<Facts, Arrival[]>()

/** Of the wallets that the buyer may pay and that the endpoint last named, those that it has not named for long. */
export function recentArrivals(facts: Facts): Arrival[] {
  const { endpoint } = facts
  if (!endpoint) return []
  const arrivals =
    arrivalsOf.get(facts) ??
    offersOf(facts)
      .flatMap((offer) => arrivalOf(facts, endpoint, offer))
      .filter(({ age }) => age < CHECK.newWalletDays)
  arrivalsOf.set(facts, arrivals)
  return arrivals
}
