import { least } from './flows'
import { type Link, type Links, recentVolume } from './links'
import { Groups } from './packed/groups'
import { NONE } from './packed/numbering'
import { type Purchase, unexplainedVolume } from './purchases'
import { DEMAND } from './rules'

/** Money that left a seller, and reached one of its payers by this path. */
export interface Circuit {
  purchase: Purchase
  path: Link[]
  volume: bigint
}

/**
 * Traces sellers' outflows to their payers, through anyone but a conduit. One search runs for each seller, so it works
 * on numbers alone: an address is a stop, and a link that lately carried money is a way.
 */
export class CircuitFinder {
  readonly #links: Links
  readonly #ways: Groups
  /** For each way, the stop that it leads to, or NONE while it is full. */
  readonly #targets: Int32Array
  /** What the ways that the current seller's money has taken can still carry. */
  readonly #rooms = new Map<number, bigint>()
  readonly #isConduit: Uint8Array
  /** For each stop, the last search that reached it, and the way by which. */
  readonly #reachedIn: Int32Array
  readonly #reachedBy: Int32Array
  readonly #queue: Int32Array
  #searches = 0
  #linksLeft = 0

  constructor(links: Links, conduits: ReadonlySet<string>) {
    const { all, ends } = links
    const { addresses } = links.books
    this.#links = links
    this.#ways = new Groups(all.length, addresses.size, (link) =>
      recentVolume(all[link] as Link) > 0n ? ends.fromOf(link) : NONE,
    )
    this.#targets = this.#ways.members.map((link) => ends.toOf(link))
    this.#isConduit = addresses.flag(conduits)
    this.#reachedIn = new Int32Array(addresses.size)
    this.#reachedBy = new Int32Array(addresses.size)
    this.#queue = new Int32Array(addresses.size)
  }

  /**
   * Routes the seller's outflows to its payers, each up to what it paid, with no link carrying more than went over
   * it. A route is never undone, so this can find less than the maximum flow, which errs in the seller's favour.
   */
  find(seller: string, sales: readonly Purchase[]): Circuit[] {
    const { addresses } = this.#links.books
    const start = addresses.find(seller)
    if (this.#ways.sizeOf(start) === 0) return []
    let waiting = sales.map((purchase) => ({
      purchase,
      stop: addresses.find(purchase.payer),
      wanted: unexplainedVolume(purchase),
    }))
    const circuits: Circuit[] = []
    this.#linksLeft = DEMAND.loop.linksSearched
    for (let found = -1; found < circuits.length && this.#linksLeft > 0 && waiting.length > 0; ) {
      found = circuits.length
      this.#search(start)
      for (const sale of waiting) {
        const ways = this.#waysTo(sale.stop)
        const volume = ways.map((way) => this.#roomIn(way)).reduce(least, sale.wanted)
        if (ways.length === 0 || volume === 0n) continue
        for (const way of ways) this.#take(way, volume)
        sale.wanted -= volume
        circuits.push({ purchase: sale.purchase, path: ways.map((way) => this.#linkOf(way)), volume })
      }
      // Ways only fill up, so a payer that a whole search has missed stays out of reach.
      waiting = waiting.filter(({ stop, wanted }) => wanted > 0n && this.#reachedIn[stop] === this.#searches)
    }
    for (const way of this.#rooms.keys()) this.#targets[way] = this.#links.ends.toOf(this.#numberOf(way))
    this.#rooms.clear()
    return circuits
  }

  /** Marks a shortest way to every address that the seller's money can still reach. */
  #search(start: number): void {
    const [queue, targets, reachedIn, reachedBy] = [
      this.#queue,
      this.#targets,
      this.#reachedIn,
      this.#reachedBy,
    ]
    const search = ++this.#searches
    reachedIn[start] = search
    reachedBy[start] = NONE
    queue[0] = start
    for (let next = 0, length = 1; next < length && this.#linksLeft > 0; next++) {
      const stop = queue[next] as number
      if (this.#isConduit[stop] === 1 && stop !== start) continue
      const end = this.#ways.startOf(stop + 1)
      this.#linksLeft -= this.#ways.sizeOf(stop)
      for (let way = this.#ways.startOf(stop); way < end; way++) {
        const target = targets[way] as number
        if (target === NONE || reachedIn[target] === search) continue
        reachedIn[target] = search
        reachedBy[target] = way
        queue[length++] = target
      }
    }
  }

  #waysTo(stop: number): number[] {
    const ways: number[] = []
    if (this.#reachedIn[stop] !== this.#searches) return ways
    for (let way = this.#reachedBy[stop] as number; way !== NONE; ) {
      ways.push(way)
      way = this.#reachedBy[this.#links.ends.fromOf(this.#numberOf(way))] as number
    }
    return ways.reverse()
  }

  #numberOf(way: number): number {
    return this.#ways.members[way] as number
  }

  #linkOf(way: number): Link {
    return this.#links.all[this.#numberOf(way)] as Link
  }

  #roomIn(way: number): bigint {
    return this.#rooms.get(way) ?? recentVolume(this.#linkOf(way))
  }

  #take(way: number, volume: bigint): void {
    const room = this.#roomIn(way) - volume
    this.#rooms.set(way, room)
    if (room === 0n) this.#targets[way] = NONE
  }
}
