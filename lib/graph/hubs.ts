import { followersAmong } from './following'
import { type Link, type Links, linksFrom, linksInto, type Purchases, paidVolume } from './links'
import { DEMAND } from './rules'

const { depositors, leastDeposit, buyers } = DEMAND.hub

/** Wallets that return what it gave them are not depositors. */
export function takesDeposits(links: Links, address: string): boolean {
  if (links.inDegree(address) < depositors) return false
  const deposits = linksInto(links, address).filter(
    ({ from, plainVolume }) => plainVolume >= leastDeposit && !links.hasDirectedEdge(address, from),
  )
  return deposits.length >= depositors
}

/** Whether most of what a funder gave a buyer went to sellers that send money back to that funder. */
function comesBack(links: Links, { from, to, volume }: Link, purchases: Purchases): boolean {
  const bought = [...(purchases.get(to) ?? [])].filter(([seller]) => links.hasDirectedEdge(seller, from))
  return 2n * paidVolume(bought.map(([, payments]) => payments)) > volume
}

/** Dust funds nobody, or a ring could pass for an exchange by scattering some. */
function fundsUnlikeBuyers(links: Links, address: string, purchases: Purchases): boolean {
  if (links.outDegree(address) < buyers) return false
  const fundings = linksFrom(links, address).filter(({ to, volume }) => {
    const bought = purchases.get(to)
    return bought && 2n * volume >= paidVolume(bought.values())
  })
  if (fundings.length < buyers || followersAmong(fundings, purchases).size > 0) return false
  return 2 * fundings.filter((link) => comesBack(links, link, purchases)).length <= fundings.length
}

/** Addresses that act as exchanges do. No list of those is complete, and money through one links nobody. */
export function findHubs(links: Links, purchases: Purchases): string[] {
  return links.filterNodes(
    (address) => takesDeposits(links, address) || fundsUnlikeBuyers(links, address, purchases),
  )
}
