import { withRoomFor } from './room'

const PAGE_BYTES = 256 * 1024
/** Longer than any page, even one that a single long list has to itself. */
const PAGE_SPAN = 2 ** 32
const HASH = /^0x[0-9a-f]{64}$/
const HASH_BYTES = 32
const FORMS = { hashes: 0, json: 1 }

/** Lists of transactions' names as bytes. They are most of a month's flows, and few are ever read again. */
export class TransactionLists {
  readonly #pages: Buffer[] = []
  /** Where each list ends, as a page and a place in it. Its first byte is its form. */
  #ends = new Float64Array()
  #length = 0
  #used = 0

  push(names: readonly string[]): void {
    const json = names.every((name) => HASH.test(name)) ? null : JSON.stringify(names)
    const page = this.#pageWith(1 + (json === null ? names.length * HASH_BYTES : Buffer.byteLength(json)))
    page[this.#used++] = json === null ? FORMS.hashes : FORMS.json
    if (json === null) for (const name of names) this.#used += page.write(name.slice(2), this.#used, 'hex')
    else this.#used += page.write(json, this.#used)
    this.#ends = withRoomFor(this.#ends, this.#length + 1)
    this.#ends[this.#length++] = (this.#pages.length - 1) * PAGE_SPAN + this.#used
  }

  at(index: number): string[] {
    const end = this.#ends[index] as number
    const page = Math.floor(end / PAGE_SPAN)
    // It starts where the one before it ends, unless that is on an earlier page.
    const start = Math.max((this.#ends[index - 1] ?? 0) - page * PAGE_SPAN, 0)
    const bytes = (this.#pages[page] as Buffer).subarray(start, end % PAGE_SPAN)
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
