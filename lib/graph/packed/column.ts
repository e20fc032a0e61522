type Values = Int32Array | Float64Array

/** A list of numbers that grows, outside the garbage collector's heap. */
export class Column {
  length = 0
  #values: Values

  constructor(private readonly Kind: new (length: number) => Values) {
    this.#values = new Kind(16)
  }

  at(index: number): number {
    return this.#values[index] as number
  }

  push(value: number): void {
    if (this.length === this.#values.length) {
      const values = new this.Kind(2 * this.length)
      values.set(this.#values)
      this.#values = values
    }
    this.#values[this.length++] = value
  }
}
