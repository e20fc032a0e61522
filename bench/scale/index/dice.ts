import { seededBytes } from '@/sandbox/seeded'

/** Seeded chance that is quick enough for millions of draws. */
export class Dice {
  #state: number

  constructor(...seed: (string | number)[]) {
    this.#state = seededBytes('scale', ...seed).readUInt32BE() | 1
  }

  /** Uniform in [0, 1), by xorshift. */
  fraction(): number {
    this.#state ^= this.#state << 13
    this.#state ^= this.#state >>> 17
    this.#state ^= this.#state << 5
    return (this.#state >>> 0) / 2 ** 32
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1))
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item
  }

  /** An index below `count`, with the chance of each falling as words' does: the tenth is a tenth as likely as the first. */
  favouring(count: number): number {
    return Math.floor((count + 1) ** this.fraction()) - 1
  }
}
