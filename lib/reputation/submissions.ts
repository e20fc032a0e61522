import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { type Draft, type HeldLedger, holdLedger } from '@/lib/ledger/append'
import { loadPseudonyms, type Pseudonyms } from '@/lib/ledger/pseudonyms'
import { entryOf } from '@/lib/ledger/rows'
import { storeTexts } from '@/lib/ledger/texts'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { normalKey } from '@/lib/protocols/reputation/keys'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import type { Bureau } from './bureau'
import { requireFresh, type Signature } from './signatures'

/** A submission whose signature has been verified, by a key that its signer is known to hold. */
export interface Submission extends Signature {
  kind: 'enrolment' | 'withdrawal' | 'evidence' | 'attestation'
  /** A subject, a reporter, an evaluator or a wallet. */
  signer: string
  signedAt: string
}

export interface Desk extends Omit<HeldLedger, 'append'> {
  /** For each entry's `submission`. */
  submission: string
  pseudonyms: Pseudonyms
  now: Date
}

export interface Decision {
  drafts: Draft[]
  /** Those whose digests the drafts hold. */
  texts?: string[]
  duplicates?: number
}

/** It rests on what was signed and not on the signature, of which one text can have many. */
export function submissionId(pseudonyms: Pseudonyms, key: string, text: string): string {
  return pseudonyms.of('submission', normalKey(key) ?? key, text).slice(-32)
}

function exclusionOf({ action, detail }: Entry): string | null {
  if (action === 'excluded') return detail.reason
  return (action === 'fact' && detail.excluded) || null
}

function receiptOf(submission: string, entries: Entry[], duplicates: number): Receipt {
  const lineOf = (entry: Entry): Receipt['entries'][number] => {
    const { seq, entry_hash, action } = entry
    return { seq, entry_hash, action, excluded: exclusionOf(entry) }
  }
  return { submission, entries: entries.map(lineOf), duplicates }
}

/** Whoever retries after a lost answer learns from the refusal that the first try landed. */
async function refuseReplay(db: Queries, id: string): Promise<void> {
  const earlier = await db.signedSubmission.findUnique({ where: { id }, omit: { text: true } })
  if (!earlier) return
  const rows = await db.ledgerEntry.findMany({
    where: { seq: { gte: earlier.firstSeq, lte: earlier.lastSeq } },
    orderBy: { seq: 'asc' },
  })
  throw new Refusal(409, 'replayed', 'This signed submission is already in the ledger, and counts once.', {
    receipt: receiptOf(id, rows.map(entryOf), earlier.duplicates),
  })
}

/**
 * Records a submission once. `decide` runs while the ledger is held, so it must not wait on the network.
 * If it throws, nothing is recorded.
 */
export async function recordSubmission(
  { db, now: clock }: Bureau,
  { signedAt, ...submission }: Submission,
  decide: (desk: Desk) => Promise<Decision>,
): Promise<Receipt> {
  const pseudonyms = await loadPseudonyms(db)
  const id = submissionId(pseudonyms, submission.key, submission.text)
  const arrivedAt = clock()
  return holdLedger(db, async ({ append, ...ledger }) => {
    const { tx } = ledger
    await refuseReplay(tx, id)
    requireFresh(signedAt, arrivedAt)
    const now = clock()
    const {
      drafts,
      texts = [],
      duplicates = 0,
    } = await decide({ ...ledger, submission: id, pseudonyms, now })
    const entries = await append(drafts, now)
    const [first, last] = [entries[0], entries.at(-1)]
    if (!first || !last)
      throw new Refusal(409, 'duplicate', 'All of this is in the ledger already, and counts once.')
    await storeTexts(tx, texts)
    await tx.signedSubmission.create({
      data: { ...submission, id, duplicates, receivedAt: now, firstSeq: first.seq, lastSeq: last.seq },
      select: { id: true },
    })
    return receiptOf(id, entries, duplicates)
  })
}
