import { least } from './flows'
import { type Link, type Links, linksFrom, recentVolume } from './links'
import { DEMAND } from './rules'

/** Money that left a seller, and reached one of its payers by this path. */
export interface Circuit {
  payer: string
  path: Link[]
  volume: bigint
}

/** An address, with what the latest search made of it. One search runs for each seller, so they must be cheap. */
interface Stop {
  address: string
  isConduit: boolean
  ways: Way[]
  reachedIn: number
  reachedBy: Way | null
}

interface Way {
  link: Link
  from: Stop
  to: Stop
  /** What the link can still carry of the current seller's money. */
  room: bigint
}

/** Traces sellers' outflows to their payers, through anyone but a conduit. */
export class CircuitFinder {
  readonly #stops = new Map<string, Stop>()
  #searches = 0
  #linksLeft = 0

  constructor(links: Links, conduits: ReadonlySet<string>) {
    links.forEachNode((address) => {
      this.#stops.set(address, {
        address,
        isConduit: conduits.has(address),
        ways: [],
        reachedIn: 0,
        reachedBy: null,
      })
    })
    for (const from of this.#stops.values()) {
      from.ways = linksFrom(links, from.address)
        .filter((link) => recentVolume(link) > 0n)
        .map((link) => ({ link, from, to: this.#stops.get(link.to) as Stop, room: recentVolume(link) }))
    }
  }

  /**
   * Routes the seller's outflows to its payers, each up to what it paid, with no link carrying more than went over
   * it. A route is never undone, so this can find less than the maximum flow, which errs in the seller's favour.
   */
  find(seller: string, paid: ReadonlyMap<string, bigint>): Circuit[] {
    const start = this.#stops.get(seller) as Stop
    const unexplained = new Map([...paid].filter(([, volume]) => volume > 0n))
    const circuits: Circuit[] = []
    const used = new Set<Way>()
    this.#linksLeft = DEMAND.loop.linksSearched
    for (let found = -1; found < circuits.length && this.#linksLeft > 0; ) {
      found = circuits.length
      this.#search(start)
      for (const [payer, wanted] of unexplained) {
        const ways = this.#waysTo(payer)
        const volume = ways.map(({ room }) => room).reduce(least, wanted)
        if (ways.length === 0 || volume === 0n) continue
        for (const way of ways) {
          way.room -= volume
          used.add(way)
        }
        unexplained.set(payer, wanted - volume)
        circuits.push({ payer, path: ways.map(({ link }) => link), volume })
      }
      if (![...unexplained.values()].some(Boolean)) break
    }
    for (const way of used) way.room = recentVolume(way.link)
    return circuits
  }

  /** Marks a shortest way to every address that the seller's money can still reach. */
  #search(start: Stop): void {
    const search = ++this.#searches
    Object.assign(start, { reachedIn: search, reachedBy: null })
    const queue = [start]
    for (const stop of queue) {
      if (this.#linksLeft <= 0) return
      if (stop.isConduit && stop !== start) continue
      this.#linksLeft -= stop.ways.length
      for (const way of stop.ways) {
        if (way.to.reachedIn === search || way.room === 0n) continue
        way.to.reachedIn = search
        way.to.reachedBy = way
        queue.push(way.to)
      }
    }
  }

  #waysTo(address: string): Way[] {
    const end = this.#stops.get(address)
    const ways: Way[] = []
    if (end?.reachedIn === this.#searches)
      for (let way = end.reachedBy; way; way = way.from.reachedBy) ways.push(way)
    return ways.reverse()
  }
}
