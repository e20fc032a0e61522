import { groupBy } from '@/lib/core/collections'
import { highest } from './highest'

/** A value for each of a few places among many. It is used again and again, so that no use costs a table of them all. */
export class Tally {
  /** How many places have a value. */
  count = 0
  private order = new Uint32Array()
  private values = new Float64Array()
  private isSet = new Uint8Array()

  reset(size: number): this {
    if (this.values.length < size) {
      this.order = new Uint32Array(2 * size)
      this.values = new Float64Array(2 * size)
      this.isSet = new Uint8Array(2 * size)
    }
    for (let at = 0; at < this.count; at++) this.values[this.placeAt(at)] = this.isSet[this.placeAt(at)] = 0
    this.count = 0
    return this
  }

  /** Those that have a value, in the order in which they were given one. */
  placeAt(at: number): number {
    return this.order[at] as number
  }

  get(place: number): number {
    return this.values[place] as number
  }

  set(place: number, value: number): void {
    if (this.isSet[place] === 0) this.order[this.count++] = place
    this.isSet[place] = 1
    this.values[place] = value
  }

  add(place: number, value: number): void {
    this.set(place, this.get(place) + value)
  }

  where(isWanted: (place: number) => boolean): number[] {
    const places: number[] = []
    for (let at = 0; at < this.count; at++) if (isWanted(this.placeAt(at))) places.push(this.placeAt(at))
    return places
  }

  /** The highest first, and then by id. */
  readonly byValue = (one: number, other: number): number => this.get(other) - this.get(one) || one - other

  /** In no order. */
  highest(count: number, among: ArrayLike<number> = this.order.subarray(0, this.count)): number[] {
    const worths = new Float64Array(among.length)
    for (let at = 0; at < among.length; at++) worths[at] = this.get(among[at] as number)
    return highest(among, worths, count)
  }

  /** Those that come after the first `count` of their owner's. */
  beyondFirst(count: number, owners: Uint32Array): number[] {
    const ownerAt = (place: number): number => owners[place] as number
    sizes.reset(owners.length)
    let most = 0
    for (let at = 0; at < this.count; at++) {
      const owner = owners[this.placeAt(at)] as number
      sizes.add(owner, 1)
      most = Math.max(most, sizes.get(owner))
    }
    const crowded = most > count ? this.where((place) => sizes.get(ownerAt(place)) > count) : []
    return [...groupBy(crowded, ownerAt).values()].flatMap((crowd) => crowd.sort(this.byValue).slice(count))
  }
}

const sizes = new Tally()
