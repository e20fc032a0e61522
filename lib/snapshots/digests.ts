import { createHash } from 'node:crypto'
import type { JsonObject } from '@/lib/core/json'
import { canonicalJson } from '@/lib/protocols/reputation/canonical'
import type { PartEntry, SectionEntry } from './manifest'

const LINE_FEED = 0x0a

/** JavaScript puts a name that is a number first, whatever the order, and this one sets no member at all. */
const ODD_NAME = /^(?:\d|__proto__$)/

/** The same as `canonicalJson`, in a third of the time: members are put in order, and JSON.stringify does the rest. */
function canonicalRow(row: unknown): string {
  let isPlain = true
  const ordered = (value: unknown): unknown => {
    if (typeof value === 'number') isPlain &&= Number.isFinite(value)
    if (typeof value !== 'object' || value === null || value instanceof Date) return value
    if (Array.isArray(value)) return value.map(ordered)
    const copy: JsonObject = {}
    for (const name of Object.keys(value).sort()) {
      if (ODD_NAME.test(name)) isPlain = false
      else copy[name] = ordered((value as JsonObject)[name])
    }
    return copy
  }
  const text = JSON.stringify(ordered(row))
  // Only a lone surrogate is escaped so, and RFC 8785 refuses one.
  return isPlain && !text.includes('\\ud') ? text : canonicalJson(row)
}

/** The SHA-256 of a list's RFC 8785 form, taken a row at a time. No reformatting of the file changes it. */
export class ListDigest {
  readonly #hash = createHash('sha256').update('[')
  #rows = 0

  add(row: unknown): void {
    this.#hash.update(`${this.#rows++ > 0 ? ',' : ''}${canonicalRow(row)}`)
  }

  finish(name: string): SectionEntry {
    return { name, rows: this.#rows, sha256: this.#hash.update(']').digest('hex') }
  }
}

/** The same of a section that is at hand. Anything but a list is one row. */
export function sectionEntry(name: string, value: unknown): SectionEntry {
  const sha256 = createHash('sha256').update(canonicalJson(value)).digest('hex')
  return { name, rows: Array.isArray(value) ? value.length : 1, sha256 }
}

/** A file's size, lines and SHA-256, byte for byte. */
export class FileDigest {
  readonly #hash = createHash('sha256')
  #rows = 0
  #bytes = 0

  add(chunk: Uint8Array): void {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
    this.#hash.update(bytes)
    this.#bytes += bytes.length
    for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) this.#rows++
  }

  finish(name: string): PartEntry {
    return { name, rows: this.#rows, bytes: this.#bytes, sha256: this.#hash.digest('hex') }
  }
}
