import { NONE } from './numbering'

/** The numbers below a count, grouped by a numeric key, in two arrays. Each group is in ascending order. */
export class Groups {
  /** Those of a key run from `startOf(key)` to before `startOf(key + 1)`. */
  readonly members: Int32Array
  readonly #starts: Int32Array

  /** A number whose key is NONE is left out. */
  constructor(count: number, keys: number, keyOf: (member: number) => number) {
    const starts = new Int32Array(keys + 1)
    const own = new Int32Array(count)
    for (let member = 0; member < count; member++) {
      const key = keyOf(member)
      own[member] = key
      if (key !== NONE) starts[key] = (starts[key] as number) + 1
    }
    for (let key = 1; key <= keys; key++) starts[key] = (starts[key] as number) + (starts[key - 1] as number)
    // Each is now its group's end, and is counted down to its start.
    this.members = new Int32Array(starts[keys] as number)
    for (let member = count - 1; member >= 0; member--) {
      const key = own[member] as number
      if (key === NONE) continue
      const place = (starts[key] as number) - 1
      starts[key] = place
      this.members[place] = member
    }
    this.#starts = starts
  }

  startOf(key: number): number {
    return this.#starts[key] as number
  }

  sizeOf(key: number): number {
    return key === NONE ? 0 : this.startOf(key + 1) - this.startOf(key)
  }

  map<Item>(key: number, itemOf: (member: number) => Item): Item[] {
    const items = new Array<Item>(this.sizeOf(key))
    for (let index = 0; index < items.length; index++)
      items[index] = itemOf(this.members[this.startOf(key) + index] as number)
    return items
  }
}
