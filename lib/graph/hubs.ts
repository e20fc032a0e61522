import { sellersFollowedBy } from './following'
import { type Links, linksFrom, linksInto, type Purchases, paidVolume } from './links'
import { DEMAND } from './rules'

const { depositors, leastDeposit, buyers } = DEMAND.hub

/** Wallets that return what it gave them are not depositors. */
function takesDeposits(links: Links, address: string): boolean {
  if (links.inDegree(address) < depositors) return false
  const deposits = linksInto(links, address).filter(
    ({ from, plainVolume }) => plainVolume >= leastDeposit && !links.hasDirectedEdge(address, from),
  )
  return deposits.length >= depositors
}

/** Dust funds nobody, or a ring could pass for an exchange by scattering some. */
function fundsUnlikeBuyers(links: Links, address: string, purchases: Purchases): boolean {
  if (links.outDegree(address) < buyers) return false
  const funded = linksFrom(links, address).flatMap(({ to, volume }) => {
    const bought = purchases.get(to)
    return bought && 2n * volume >= paidVolume(bought.values()) ? [to] : []
  })
  return funded.length >= buyers && sellersFollowedBy(funded, purchases).length === 0
}

/** Addresses that act as exchanges do. No list of those is complete, and money through one links nobody. */
export function findHubs(links: Links, purchases: Purchases): string[] {
  return links.filterNodes(
    (address) => takesDeposits(links, address) || fundsUnlikeBuyers(links, address, purchases),
  )
}
