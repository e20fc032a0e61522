import { groupBy } from '@/lib/core/collections'
import { highest } from './highest'

/** A value for each of a few places among many. It is used again and again, so that no use costs a table of them all. */
export class Tally {
  /** Those that have a value. */
  places: number[] = []
  private values = new Float64Array()
  private isSet = new Uint8Array()

  reset(size: number): this {
    if (this.values.length < size)
      [this.values, this.isSet] = [new Float64Array(2 * size), new Uint8Array(2 * size)]
    for (const place of this.places) this.values[place] = this.isSet[place] = 0
    this.places = []
    return this
  }

  get(place: number): number {
    return this.values[place] as number
  }

  set(place: number, value: number): void {
    if (this.isSet[place] === 0) this.places.push(place)
    this.isSet[place] = 1
    this.values[place] = value
  }

  /** The highest first, and then by id. */
  readonly byValue = (one: number, other: number): number => this.get(other) - this.get(one) || one - other

  /** In no order. */
  highest(count: number, among = this.places): number[] {
    return highest(among, count, (place) => this.get(place))
  }

  /** Those that come after the first `count` of their owner's. */
  beyondFirst(count: number, owners: Uint32Array): number[] {
    const ownerAt = (place: number): number => owners[place] as number
    sizes.reset(owners.length)
    for (const place of this.places) sizes.set(ownerAt(place), sizes.get(ownerAt(place)) + 1)
    const crowded = this.places.filter((place) => sizes.get(ownerAt(place)) > count)
    return [...groupBy(crowded, ownerAt).values()].flatMap((crowd) => crowd.sort(this.byValue).slice(count))
  }
}

const sizes = new Tally()
