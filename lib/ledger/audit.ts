import { groupBy } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { listKeys } from '@/lib/signing/bureau-keys'
import { entryFault, HeadAudit, type HeadsResult } from './head-audit'
import { listHeads } from './heads'
import { readHead } from './read'
import { submissionOf, textDigestsOf } from './references'
import { entryHash, entryOf, type Lookups, lookupsOf, type Row } from './rows'
import { readTexts } from './texts'

const ENTRIES_PER_READ = 2000
// A batch's text may be megabytes, so long ones are read singly.
const SHORT_TEXT_BYTES = 8192

export interface SignedText {
  id: string
  key: string
  text: string
  signature: string
}

export interface AuditOptions {
  /** What is wrong with a stored submission, if anything. */
  judge(submission: SignedText): Promise<'verified' | 'smart_wallet' | 'wrong_id' | 'bad_signature'>
  keptHead?: string
  /** Called between pages, and may stop the audit by throwing. */
  onProgress?(entries: number): void
}

interface Counts {
  texts: { verified: number; removed: number }
  submissions: { verified: number; removed: number; smart_wallet: number }
}

export interface AuditResult extends HeadsResult, Counts {
  entries: number
}

type StoredLookups = Omit<Lookups, 'ended_at'> & { ended_at: Date | null }

interface StoredSubmission extends Omit<SignedText, 'text'> {
  /** Null if it is long or removed. */
  text: string | null
  isRemoved: boolean
  first: number
  last: number
}

/** Some entries, with all that they refer to. */
interface Page {
  rows: { entry: Entry; lookups: StoredLookups }[]
  texts: Map<string, string>
  submissions: Map<string, StoredSubmission>
  byFirstEntry: Map<number, StoredSubmission[]>
}

async function readPage(db: Queries, after: number, last: number): Promise<Page> {
  // The first page has no lower bound, so that an entry put before the first is found.
  const stored = await db.$queryRaw<(Row & StoredLookups)[]>`
    SELECT seq, at, action, subject, capability, detail, prev_hash AS "prevHash", entry_hash AS "entryHash",
      event, party, ended_at, is_scored
    FROM ledger WHERE seq <= ${last} ${after === 0 ? Prisma.empty : Prisma.sql`AND seq > ${after}`}
    ORDER BY seq LIMIT ${ENTRIES_PER_READ}`
  // PostgreSQL holds times that a Date cannot. Any other in its place fails the hash, which names the entry.
  const readable = (at: Date): Date => (Number.isNaN(at.getTime()) ? new Date(0) : at)
  const rows = stored.map((row) => ({ entry: entryOf({ ...row, at: readable(row.at) }), lookups: row }))
  const entries = rows.map(({ entry }) => entry).filter(isWellFormed)
  const named = new Set(entries.flatMap((entry) => submissionOf(entry) ?? []))
  const submissions = await db.$queryRaw<StoredSubmission[]>`
    SELECT id, key, signature, first_seq::float8 AS first, last_seq::float8 AS last, text IS NULL AS "isRemoved",
      CASE WHEN octet_length(text) <= ${SHORT_TEXT_BYTES} THEN text END AS text
    FROM signed_submissions
    WHERE id = ANY (${[...named]}::text[]) OR first_seq BETWEEN ${after + 1} AND ${after + rows.length}`
  return {
    rows,
    texts: await readTexts(db, [...new Set(entries.flatMap(textDigestsOf))]),
    submissions: new Map(submissions.map((submission) => [submission.id, submission])),
    byFirstEntry: groupBy(submissions, ({ first }) => first),
  }
}

/** Whoever tampers with a row can put anything in it. */
function isWellFormed(entry: Entry): boolean {
  try {
    const references = [submissionOf(entry) ?? '', ...textDigestsOf(entry)]
    return references.every((reference) => typeof reference === 'string')
  } catch {
    return false
  }
}

function wrongLookup(entry: Entry, stored: StoredLookups): string | undefined {
  const expected = lookupsOf(entry)
  const endedAt = expected.ended_at === null ? undefined : Date.parse(expected.ended_at)
  if (endedAt !== stored.ended_at?.getTime()) return 'ended_at'
  return (['event', 'party', 'is_scored'] as const).find((column) => expected[column] !== stored[column])
}

function rowProblem({ entry, lookups }: Page['rows'][number], previousHash: string): string | null {
  try {
    if (entry.entry_hash !== entryHash(entry, entry.prev_hash)) return 'its hash is not that of its contents'
    if (entry.prev_hash !== previousHash) return 'it does not link to the hash of the entry before it'
    const column = wrongLookup(entry, lookups)
    if (column) return `its ${column} column disagrees with its contents`
    if (isWellFormed(entry)) return null
  } catch {
    // Only a row that no writer of ours made can fail to be read.
  }
  return 'it is not in the form of an entry'
}

function checkTexts(entry: Entry, { texts }: Page, counts: Counts['texts']): void {
  for (const digest of textDigestsOf(entry)) {
    const text = texts.get(digest)
    if (text !== undefined && textDigest(text) !== digest)
      throw entryFault(entry.seq, `the text stored as ${digest} has another digest`)
    counts[text === undefined ? 'removed' : 'verified']++
  }
}

function requireSubmission(entry: Entry, { submissions }: Page): void {
  const id = submissionOf(entry)
  if (id === undefined) return
  const stored = submissions.get(id)
  if (!stored) throw entryFault(entry.seq, 'its signed submission is missing')
  if (stored.first < 1 || stored.first > entry.seq || stored.last < entry.seq)
    throw entryFault(entry.seq, 'its signed submission is stored against other entries')
}

async function checkSubmission(
  db: Queries,
  stored: StoredSubmission,
  judge: AuditOptions['judge'],
): Promise<keyof Counts['submissions']> {
  const { id, first, isRemoved } = stored
  const text =
    stored.text ?? (isRemoved ? null : (await db.signedSubmission.findUnique({ where: { id } }))?.text)
  if (typeof text !== 'string') return 'removed'
  const verdict = await judge({ ...stored, text })
  if (verdict === 'wrong_id') throw entryFault(first, "its submission's key or text has been changed")
  if (verdict === 'bad_signature') throw entryFault(first, "its submission's signature does not verify")
  return verdict
}

/** Reads the whole chain a page at a time, and throws a Fault at the first thing that is wrong. */
export async function auditLedger(db: Queries, options: AuditOptions): Promise<AuditResult> {
  // Read in this order, so that what is added meanwhile is never taken for a fault.
  const envelopes = await listHeads(db)
  const newest = await db.signedSubmission.findFirst({
    orderBy: { firstSeq: 'desc' },
    select: { lastSeq: true },
  })
  const keys = groupBy(await listKeys(db), ({ status }) => (status === 'revoked' ? status : 'published'))
  const { seq: last } = await readHead(db)

  const chain = new HeadAudit(envelopes, {
    published: keys.get('published')?.map(({ key }) => key) ?? [],
    revoked: keys.get('revoked')?.map(({ key }) => key),
    keptHead: options.keptHead,
  })
  const counts: Counts = {
    texts: { verified: 0, removed: 0 },
    submissions: { verified: 0, removed: 0, smart_wallet: 0 },
  }
  for (let isDone = false; !isDone; ) {
    options.onProgress?.(chain.position.seq)
    const page = await readPage(db, chain.position.seq, last)
    for (const row of page.rows) {
      const { entry } = row
      chain.requireNext(entry.seq)
      const problem = rowProblem(row, chain.position.entry_hash)
      if (problem) throw entryFault(entry.seq, problem)
      checkTexts(entry, page, counts.texts)
      requireSubmission(entry, page)
      for (const stored of page.byFirstEntry.get(entry.seq) ?? [])
        counts.submissions[await checkSubmission(db, stored, options.judge)]++
      chain.add(entry)
    }
    isDone = page.rows.length < ENTRIES_PER_READ
  }
  const heads = chain.finish()
  const entries = chain.position.seq
  if (newest && newest.lastSeq > entries)
    throw entryFault(entries + 1, `it is missing, though a submission made entry ${newest.lastSeq}`)
  return { entries, ...heads, ...counts }
}
