import { Column } from './column'

const PAGE_BYTES = 256 * 1024
const HASH = /^0x[0-9a-f]{64}$/
const HASH_BYTES = 32
const FORMS = { hashes: 0, json: 1 }

/** Lists of transactions' names as bytes. They are most of a month's flows, and few are ever read again. */
export class TransactionLists {
  readonly #pages: Buffer[] = []
  readonly #page = new Column(Int32Array)
  /** A list starts where the one before it ends, or else at the start of its page. Its first byte is its form. */
  readonly #end = new Column(Int32Array)
  #used = 0

  push(names: readonly string[]): void {
    const json = names.every((name) => HASH.test(name)) ? null : JSON.stringify(names)
    const page = this.#pageWith(1 + (json === null ? names.length * HASH_BYTES : Buffer.byteLength(json)))
    page[this.#used++] = json === null ? FORMS.hashes : FORMS.json
    if (json === null) for (const name of names) this.#used += page.write(name.slice(2), this.#used, 'hex')
    else this.#used += page.write(json, this.#used)
    this.#page.push(this.#pages.length - 1)
    this.#end.push(this.#used)
  }

  at(index: number): string[] {
    const page = this.#page.at(index)
    const start = index > 0 && this.#page.at(index - 1) === page ? this.#end.at(index - 1) : 0
    const bytes = (this.#pages[page] as Buffer).subarray(start, this.#end.at(index))
    if (bytes[0] === FORMS.json) return JSON.parse(bytes.toString('utf8', 1))
    return Array.from(
      { length: (bytes.length - 1) / HASH_BYTES },
      (_, nth) => `0x${bytes.toString('hex', 1 + nth * HASH_BYTES, 1 + (nth + 1) * HASH_BYTES)}`,
    )
  }

  #pageWith(room: number): Buffer {
    if (this.#used + room > (this.#pages.at(-1)?.length ?? 0)) {
      this.#pages.push(Buffer.allocUnsafe(Math.max(room, PAGE_BYTES)))
      this.#used = 0
    }
    return this.#pages.at(-1) as Buffer
  }
}
