import { NONE } from './numbering'

/** Numbers pairs of numbers from 0 in the order in which they come. It is a hash table that makes no objects. */
export class Pairs {
  size = 0
  readonly #ends: Int32Array
  readonly #slots: Int32Array

  constructor(most: number) {
    this.#ends = new Int32Array(2 * most)
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * most + 1))).fill(NONE)
  }

  fromOf(pair: number): number {
    return this.#ends[2 * pair] as number
  }

  toOf(pair: number): number {
    return this.#ends[2 * pair + 1] as number
  }

  find(from: number, to: number): number {
    return this.#slots[this.#slotOf(from, to)] as number
  }

  add(from: number, to: number): number {
    const slot = this.#slotOf(from, to)
    if (this.#slots[slot] === NONE) {
      this.#ends[2 * this.size] = from
      this.#ends[2 * this.size + 1] = to
      this.#slots[slot] = this.size++
    }
    return this.#slots[slot] as number
  }

  /** The slot that holds a pair, or the free one that would. */
  #slotOf(from: number, to: number): number {
    const mask = this.#slots.length - 1
    const mixed = Math.imul(Math.imul(from, 0x9e3779b1) ^ to, 0x85ebca6b)
    for (let slot = (mixed ^ (mixed >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const pair = this.#slots[slot] as number
      if (pair === NONE || (this.fromOf(pair) === from && this.toOf(pair) === to)) return slot
    }
  }
}
