// Heads are signed and stored for good: add members, but never rename or remove one.
import { createHash } from 'node:crypto'
import { z } from 'zod'
import { taggedText, textDigest } from '@/lib/protocols/reputation/canonical'
import type { Seal } from '@/lib/protocols/reputation/reports'

export const LEDGER_HEAD = { member: 'ledger_head', tag: 'assay-ledger-head-v1' } as const

export const headForm = z.looseObject({
  bureau: z.string(),
  run: z.int(),
  seq: z.int().min(0),
  entry_hash: z.string(),
  issued_at: z.iso.datetime(),
  /** The `headDigest` of the head before it. */
  prev_head: z.string().nullable(),
  /** The `HashesDigest` of the entries after that head, up to this one's. */
  hashes_digest: z.string(),
})

export type Head = z.infer<typeof headForm>
export type SignedHead = Seal & { ledger_head: Head }

export function headDigest(head: Head): string {
  return textDigest(taggedText(LEDGER_HEAD.tag, head))
}

/**
 * The SHA-256 of entry hashes, each followed by a line feed. Without the entries, nobody can tell that one hash
 * follows from another, so a head vouches for them all.
 */
export class HashesDigest {
  readonly #hash = createHash('sha256')

  add(entryHash: string): void {
    this.#hash.update(`${entryHash}\n`)
  }

  finish(): string {
    return `sha256:${this.#hash.digest('hex')}`
  }
}
