import { exclude } from './flows'
import { followersAmong } from './following'
import { type Link, type Links, volumeAcross } from './links'
import type { Purchase, Purchases } from './purchases'
import { DEMAND } from './rules'

export interface Funding {
  links: Links
  conduits: ReadonlySet<string>
  firstPaidAt: ReadonlyMap<string, number>
}

export function firstSpentAt({ links, firstPaidAt }: Funding, address: string): number {
  return links
    .from(address)
    .reduce((first, link) => Math.min(first, links.beganAt(link)), firstPaidAt.get(address) ?? Infinity)
}

/**
 * The link that set a wallet up: it began before the wallet first spent, brought most of what the wallet received,
 * and covers half of what it sent. Dust to a wallet that has money of its own does none of these.
 */
function foundingLink(funding: Funding, address: string): Link | undefined {
  const { links, conduits } = funding
  const inflows = links.into(address)
  const received = volumeAcross(inflows)
  const link = inflows.find(({ volume }) => 2n * volume > received)
  if (!link || conduits.has(link.from)) return undefined
  return links.beganAt(link) <= firstSpentAt(funding, address) &&
    2n * link.volume >= volumeAcross(links.from(address))
    ? link
    : undefined
}

/** For each funder, the payers that it set up, directly or through others, each with the path to it. */
function familiesOf(funding: Funding, payers: Iterable<string>): Map<string, Map<string, Link[]>> {
  const founders = new Map<string, Link | undefined>()
  const founderOf = (address: string): Link | undefined => {
    if (!founders.has(address)) founders.set(address, foundingLink(funding, address))
    return founders.get(address)
  }
  const families = new Map<string, Map<string, Link[]>>()
  for (const payer of payers) {
    let path: Link[] = []
    for (let link = founderOf(payer); link; link = founderOf(link.from)) {
      if (link.from === payer || path.includes(link) || path.length === DEMAND.swarm.deepestTree) break
      path = [link, ...path]
      families.set(link.from, (families.get(link.from) ?? new Map()).set(payer, path))
    }
  }
  return families
}

/** Excludes the payments of wallets that one address set up and that pay one seller together, up to their funding. */
export function excludeSwarms(funding: Funding, purchases: Purchases): void {
  const spent = new Map<string, bigint>()
  for (const family of familiesOf(funding, purchases.payers()).values()) {
    if (family.size < DEMAND.swarm.wallets) continue
    const fundings = [...family.values()].map((path) => path.at(-1) as Link)
    for (const [seller, payers] of followersAmong(fundings, purchases)) {
      for (const payer of payers) {
        const path = family.get(payer) as Link[]
        const used = spent.get(payer) ?? 0n
        const taken = exclude(
          purchases.paymentsOf(purchases.between(payer, seller) as Purchase),
          (path.at(-1) as Link).volume - used,
          funding.links.causeAlong(path, 'common_funder'),
        )
        spent.set(payer, used + taken)
      }
    }
  }
}
