import { AssayError } from '@/lib/core/errors'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import type { Action, Entry } from '@/lib/protocols/reputation/entries'
import type { DataError } from '@/lib/protocols/reputation/policy'
import { type HeldLedger, holdLedger, onceKey } from './append'
import { findEntries, selectEntries } from './read'
import { submissionOf, textDigestsOf } from './references'
import { storeTexts } from './texts'

export const CORRECTABLE: Action[] = ['fact', 'probed', 'attested', 'excluded', 'stopped']

function correctionKey(seq: number): string {
  return onceKey('corrected', seq)
}

export async function requireEntry(db: Queries, seq: number): Promise<Entry> {
  const [entry] = await selectEntries(db, Prisma.sql`seq = ${seq}`)
  if (!entry) throw new AssayError(`The ledger has no entry ${seq}.`)
  return entry
}

export async function findCorrection(db: Queries, seq: number): Promise<Entry | undefined> {
  return (await findEntries(db, [correctionKey(seq)]))[0]
}

interface Voiding {
  seq: number
  reason: DataError
  note?: string
}

/** Voids an entry as part of a larger write. Gives the entry that does so, or nothing if it was void already. */
export async function voidEntry(
  { tx, append }: HeldLedger,
  { seq, reason, note }: Voiding,
  now: Date,
): Promise<Entry | undefined> {
  const { action, subject } = await requireEntry(tx, seq)
  if (!CORRECTABLE.includes(action))
    throw new AssayError(`Entry ${seq} is ${action}. Only these can be corrected: ${CORRECTABLE.join(', ')}.`)
  const detail = { entry: seq, reason, ...(note && { note_digest: textDigest(note) }) }
  const once = correctionKey(seq)
  const [added] = await append([{ action: 'corrected', subject, capability: null, detail, once }], now)
  if (added && note) await storeTexts(tx, [note])
  return added
}

/** Voids an entry by appending another, which it gives. */
export function correctEntry(db: Database, voiding: Voiding, now: Date): Promise<Entry> {
  return holdLedger(db, async (ledger) => {
    const added = await voidEntry(ledger, voiding, now)
    if (added) return added
    const earlier = await findCorrection(ledger.tx, voiding.seq)
    throw new AssayError(`Entry ${earlier?.seq} has corrected entry ${voiding.seq} already.`)
  })
}

/** Gives how many texts, and how many submissions' signed texts, were still there to remove. */
export function removeTexts(db: Database, seq: number): Promise<{ texts: number; submissions: number }> {
  return db.$transaction(async (tx) => {
    const entry = await requireEntry(tx, seq)
    const digests = textDigestsOf(entry)
    if (digests.length === 0) throw new AssayError(`Entry ${seq} has no free text.`)
    const texts = await tx.ledgerText.updateMany({
      where: { digest: { in: digests }, text: { not: null } },
      data: { text: null },
    })
    // A signed object holds its free text. The standard's one-line strings, which have no line feed, leave it out.
    const submissions = await tx.signedSubmission.updateMany({
      where: { id: submissionOf(entry) ?? '', text: { contains: '\n' } },
      data: { text: null },
    })
    return { texts: texts.count, submissions: submissions.count }
  })
}
