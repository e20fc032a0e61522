import { followersAmong } from './following'
import type { Link, Links } from './links'
import { type Purchases, paidVolume } from './purchases'
import { DEMAND } from './rules'

const { depositors, leastDeposit, buyers } = DEMAND.hub

/** Wallets that return what it gave them are not depositors. */
export function takesDeposits(links: Links, address: string): boolean {
  const deposits = links
    .into(address)
    .filter(({ from, plainVolume }) => plainVolume >= leastDeposit && !links.between(address, from))
  return deposits.length >= depositors
}

/** Whether most of what a funder gave a buyer went to sellers that send money back to that funder. */
function comesBack(links: Links, { from, to, volume }: Link, purchases: Purchases): boolean {
  const bought = purchases.by(to).filter(({ seller }) => links.between(seller, from))
  return 2n * paidVolume(bought) > volume
}

/** Dust funds nobody, or a ring could pass for an exchange by scattering some. */
function fundsUnlikeBuyers(links: Links, address: string, purchases: Purchases): boolean {
  const fundings = links.from(address).filter(({ to, volume }) => {
    const bought = purchases.by(to)
    return bought.length > 0 && 2n * volume >= paidVolume(bought)
  })
  if (fundings.length < buyers || followersAmong(fundings, purchases).size > 0) return false
  return 2 * fundings.filter((link) => comesBack(links, link, purchases)).length <= fundings.length
}

/** Addresses that act as exchanges do. No list of those is complete, and money through one links nobody. */
export function findHubs(links: Links, purchases: Purchases): string[] {
  return links
    .busiest({ in: depositors, out: buyers })
    .filter((address) => takesDeposits(links, address) || fundsUnlikeBuyers(links, address, purchases))
}
