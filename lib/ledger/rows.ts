import { createHash } from 'node:crypto'
import { type Entry, hashedText, type UnhashedEntry } from '@/lib/protocols/reputation/entries'
import { isScored } from '@/lib/protocols/reputation/outcomes'
import { eventOf } from '@/lib/scoring/reputation/events'
import { packEvent } from './packing'

// A row of a PostgreSQL index holds about 2,700 bytes.
const LONGEST_EVENT_BYTES = 1500

export function entryHash(entry: UnhashedEntry, previousHash: string): string {
  return createHash('sha256').update(hashedText(entry, previousHash)).digest('base64')
}

/** The columns that repeat parts of an entry so that it can be found and read quickly. The audit checks them. */
export interface Lookups {
  /** Null when it is too long for the index, and is then worked out from the entry. */
  event: string | null
  party: string | null
  ended_at: string | null
  /** Whether it counts towards its party's ceiling. */
  is_scored: boolean
}

function partyOf({ action, detail }: UnhashedEntry): string | undefined {
  // Calls to oneself must not swell an anchor's count of witnessed requests.
  if (action === 'fact' && detail.source === 'call' && detail.excluded === 'self_dealing') return undefined
  if (action === 'fact') return detail.caller_anchor_hash
  if (action === 'stopped') return detail.sender_anchor_hash
  return action === 'attested' || action === 'excluded' ? detail.evaluator_anchor_hash : undefined
}

export function lookupsOf(entry: UnhashedEntry): Lookups {
  const { action, detail } = entry
  const event = packEvent(eventOf(entry))
  return {
    event: Buffer.byteLength(event) <= LONGEST_EVENT_BYTES ? event : null,
    party: partyOf(entry) ?? null,
    ended_at: (action === 'stopped' ? detail.at : 'ended_at' in detail && detail.ended_at) || null,
    is_scored: action === 'attested' || (action === 'fact' && isScored(detail.derived_outcome)),
  }
}

export interface Row {
  seq: bigint
  at: Date
  action: string
  subject: string
  capability: string | null
  detail: unknown
  prevHash: string
  entryHash: string
}

export function entryOf({ seq, at, action, subject, capability, detail, ...hashes }: Row): Entry {
  const chain = { prev_hash: hashes.prevHash, entry_hash: hashes.entryHash }
  return { seq: Number(seq), at: at.toISOString(), action, subject, capability, detail, ...chain } as Entry
}
