/** In place of a number, for what has none. */
export const NONE = -1

/** Numbers things from 0 in the order in which they come, so that arrays can take the place of maps. */
export class Numbering<Key> {
  readonly #keys: Key[] = []
  readonly #numbers = new Map<Key, number>()

  get size(): number {
    return this.#keys.length
  }

  find(key: Key): number {
    return this.#numbers.get(key) ?? NONE
  }

  add(key: Key): number {
    const known = this.find(key)
    if (known !== NONE) return known
    this.#numbers.set(key, this.size)
    return this.#keys.push(key) - 1
  }

  keyOf(number: number): Key {
    return this.#keys[number] as Key
  }

  /** The one copy of a key that is kept, so that others can be let go. */
  share(key: Key): Key {
    return this.keyOf(this.add(key))
  }

  filter(isWanted: (number: number) => boolean): Key[] {
    return this.#keys.filter((_, number) => isWanted(number))
  }

  /** For each number, 1 if its key is one of these. */
  flag(keys: Iterable<Key>): Uint8Array {
    const flags = new Uint8Array(this.size)
    for (const key of keys) if (this.#numbers.has(key)) flags[this.find(key)] = 1
    return flags
  }
}
