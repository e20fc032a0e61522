// Clusters only ration attestations, so they are drawn wider than the swarms whose payments are excluded.
import { largestFirst } from './flows'
import { volumeAcross } from './links'
import { type Funding, firstSpentAt } from './swarms'

/** The largest of the addresses that set a wallet up between them, so that splitting the money hides nothing. */
function mainFunder(funding: Funding, address: string): string | undefined {
  const { links, conduits } = funding
  const [inflows, spentAt] = [links.into(address), firstSpentAt(funding, address)]
  const early = inflows.filter((link) => links.beganAt(link) <= spentAt && !conduits.has(link.from))
  const given = volumeAcross(early)
  if (2n * given <= volumeAcross(inflows) || 2n * given < volumeAcross(links.from(address))) return undefined
  return largestFirst(early, ({ volume }) => volume)[0]?.from
}

/**
 * A function that gives an address's funding cluster: whoever set it up, at however many removes, or else itself.
 * Addresses that set each other up go by the least of them.
 */
export function clustersOf(funding: Funding): (address: string) => string {
  const clusters = new Map<string, string>()
  return (address) => {
    const path = new Set<string>()
    let last = address
    while (!clusters.has(last) && !path.has(last)) {
      path.add(last)
      last = mainFunder(funding, last) ?? last
    }
    const walked = [...path]
    const cluster = clusters.get(last) ?? (walked.slice(walked.indexOf(last)).sort()[0] as string)
    for (const member of walked) clusters.set(member, cluster)
    return cluster
  }
}
