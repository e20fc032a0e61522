import type { Analysis } from '@/lib/policy/findings'

/** Why a file's bytes were not taken in. These are stored and hashed: add, but never rename. */
export type Omission = 'too-large' | 'special' | 'forbidden'

/** Everything that an audit reads, held in memory. Paths are from its root, with `/`. */
export interface Content {
  kind: Analysis['kind']
  /** A tool list is one file. */
  files: Map<string, Uint8Array>
  /** Symbolic links and their targets. None is followed. */
  links: Map<string, string>
  /** Files that belong to it, and are known by name only. Absent when there are none. */
  omitted?: Map<string, Omission>
}

/** By code unit, so that no locale has a say. */
export function compareText(one: string, other: string): number {
  return one < other ? -1 : Number(one > other)
}

export function inOrder<Value>(entries: Iterable<[string, Value]> = []): [string, Value][] {
  return [...entries].sort(([one], [other]) => compareText(one, other))
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}
