import { DirectedGraph } from 'graphology'
import { type Cause, type Flow, isPayment, type Payment, TRANSACTIONS_NAMED, total, volumeOf } from './flows'
import type { ExclusionRule } from './rules'

/** All that went from one address to another. */
export type Link = {
  from: string
  to: string
  /** Net of what merely went straight back. */
  volume: bigint
  /** The part of it that was not x402 payments. */
  plainVolume: bigint
  /** The part of it from before the history began. It shows who set a wallet up, and has been spent long since. */
  olderVolume: bigint
  firstAt: number
  transactions: string[]
}

export type Links = DirectedGraph<Record<string, never>, Link>

/** A payer's payments to each seller, in time order. */
export type Purchases = Map<string, Map<string, Payment[]>>

/** Flows must be in time order. Anyone can forge a transfer of nothing from any address, so those link nobody. */
export function linksOf(flows: readonly Flow[], since: number): Links {
  const links: Links = new DirectedGraph({ allowSelfLoops: false })
  for (const flow of flows) {
    const [from, to] = [flow.payer ?? flow.sender, flow.recipient]
    if (from === to || flow.amount === 0n) continue
    const link = linkBetween(links, from, to) ?? addLink(links, from, to, flow.at)
    link.volume += volumeOf(flow)
    if (!isPayment(flow)) link.plainVolume += volumeOf(flow)
    if (flow.at <= since) link.olderVolume += volumeOf(flow)
    link.transactions = [...link.transactions, ...flow.transactions].slice(-TRANSACTIONS_NAMED)
  }
  return links
}

function addLink(links: Links, from: string, to: string, firstAt: number): Link {
  const [edge] = links.mergeEdge(from, to, {
    from,
    to,
    volume: 0n,
    plainVolume: 0n,
    olderVolume: 0n,
    firstAt,
    transactions: [],
  })
  return links.getEdgeAttributes(edge)
}

export function linkBetween(links: Links, from: string, to: string): Link | undefined {
  return links.hasDirectedEdge(from, to) ? links.getEdgeAttributes(from, to) : undefined
}

export function linksInto(links: Links, address: string): Link[] {
  return links.hasNode(address) ? links.mapInEdges(address, (_, link) => link) : []
}

export function linksFrom(links: Links, address: string): Link[] {
  return links.hasNode(address) ? links.mapOutEdges(address, (_, link) => link) : []
}

export function recentVolume({ volume, olderVolume }: Link): bigint {
  return volume - olderVolume
}

export function volumeAcross(links: readonly Link[]): bigint {
  return total(links.map(({ volume }) => volume))
}

export function paidVolume(payments: Iterable<readonly Payment[]>): bigint {
  return total([...payments].flat().map(volumeOf))
}

export function causeAlong(path: readonly Link[], rule: ExclusionRule): Cause {
  return {
    rule,
    via: path.map(({ from }) => from),
    links: path.flatMap(({ transactions }) => transactions.slice(-1)),
  }
}
