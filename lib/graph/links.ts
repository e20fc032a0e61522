import type { Books } from './books'
import { type Cause, total } from './flows'
import { Groups } from './packed/groups'
import { Pairs } from './packed/pairs'
import type { ExclusionRule } from './rules'

/** All that went from one address to another. */
export interface Link {
  from: string
  to: string
  /** Net of what merely went straight back. */
  volume: bigint
  /** The part of it that was not x402 payments. */
  plainVolume: bigint
  /** The part of it from before the history began. It shows who set a wallet up, and has been spent long since. */
  olderVolume: bigint
  /** By their numbers in the books. */
  firstFlow: number
  lastFlow: number
}

/** Who sent money to whom. Links are numbered, and listed, in the order in which they began. */
export class Links {
  readonly all: Link[] = []
  readonly ends: Pairs
  readonly #into: Groups
  readonly #from: Groups

  constructor(
    readonly books: Books,
    since: number,
  ) {
    this.ends = new Pairs(books.length)
    for (let flow = 0; flow < books.length; flow++) this.#add(flow, since)
    this.#into = new Groups(this.all.length, books.addresses.size, (link) => this.ends.toOf(link))
    this.#from = new Groups(this.all.length, books.addresses.size, (link) => this.ends.fromOf(link))
  }

  between(from: string, to: string): Link | undefined {
    const { addresses } = this.books
    return this.all[this.ends.find(addresses.find(from), addresses.find(to))]
  }

  into(address: string): Link[] {
    return this.#into.map(this.books.addresses.find(address), (link) => this.all[link] as Link)
  }

  from(address: string): Link[] {
    return this.#from.map(this.books.addresses.find(address), (link) => this.all[link] as Link)
  }

  /** The addresses with at least so many links in, or at least so many out. */
  busiest(least: { in: number; out: number }): string[] {
    return this.books.addresses.filter(
      (address) => this.#into.sizeOf(address) >= least.in || this.#from.sizeOf(address) >= least.out,
    )
  }

  /** In milliseconds. */
  beganAt({ firstFlow }: Link): number {
    return this.books.timeOf(firstFlow)
  }

  causeAlong(path: readonly Link[], rule: ExclusionRule): Cause {
    return {
      rule,
      via: path.map(({ from }) => from),
      links: path.flatMap(({ lastFlow }) => this.books.cite(lastFlow).transactions.slice(-1)),
    }
  }

  #add(flow: number, since: number): void {
    const { books } = this
    const [from, to, volume] = [books.sourceOf(flow), books.recipientOf(flow), books.volumeOf(flow)]
    // Anyone can forge a transfer of nothing from any address, so those link nobody.
    if (from === to || volume === 0n) return
    const number = this.ends.add(from, to)
    if (number === this.all.length)
      this.all.push({
        from: books.addresses.keyOf(from),
        to: books.addresses.keyOf(to),
        volume: 0n,
        plainVolume: 0n,
        olderVolume: 0n,
        firstFlow: flow,
        lastFlow: flow,
      })
    const link = this.all[number] as Link
    link.volume += volume
    if (!books.isPayment(flow)) link.plainVolume += volume
    if (books.timeOf(flow) <= since) link.olderVolume += volume
    link.lastFlow = flow
  }
}

export function recentVolume({ volume, olderVolume }: Link): bigint {
  return volume - olderVolume
}

export function volumeAcross(links: readonly Link[]): bigint {
  return total(links.map(({ volume }) => volume))
}
