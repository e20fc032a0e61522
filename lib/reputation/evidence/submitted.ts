import type { SubmissionsQueryForm } from '@/lib/protocols/reputation/evidence-forms'
import { submissionsText } from '@/lib/protocols/reputation/messages'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import type { Bureau } from '../bureau'
import { requireListed } from '../reporters'
import { requireFresh, requireSignature } from '../signatures'

interface Submitted {
  submission: string
  received_at: string
  first_seq: number
  last_seq: number
  duplicates: number
  key: string
  text: string | null
  signature: string
}

/** A page of a reporter's own batches, as it signed them. */
export async function readSubmitted(
  { config, db, now }: Bureau,
  form: SubmissionsQueryForm,
): Promise<{ submissions: Submitted[]; next: number | null }> {
  const { reporter, key, signature, after = 0 } = form
  await requireListed(db, reporter, key)
  await requireSignature({ key, text: submissionsText(config.publicUrl, form), signature })
  requireFresh(form.signed_at, now())

  // A text's size is known without reading it, so only those that fit the page are fetched.
  const sizes = await db.$queryRaw<{ id: string; bytes: number }[]>`
    SELECT id, (sum(coalesce(octet_length(text), 0)) OVER (ORDER BY first_seq))::float8 AS bytes
    FROM signed_submissions WHERE signer = ${reporter} AND kind = 'evidence' AND first_seq > ${after}::bigint
    ORDER BY first_seq LIMIT ${LIMITS.submissionsPerPage + 1}`
  const page = sizes
    .slice(0, LIMITS.submissionsPerPage)
    .filter(({ bytes }, index) => index === 0 || bytes <= LIMITS.submissionsPageBytes)
  const rows = await db.signedSubmission.findMany({
    where: { id: { in: page.map(({ id }) => id) } },
    orderBy: { firstSeq: 'asc' },
  })
  const submissions = rows.map((row) => ({
    submission: row.id,
    received_at: row.receivedAt.toISOString(),
    first_seq: Number(row.firstSeq),
    last_seq: Number(row.lastSeq),
    duplicates: row.duplicates,
    key: row.key,
    text: row.text,
    signature: row.signature,
  }))
  return { submissions, next: page.length < sizes.length ? (submissions.at(-1)?.last_seq ?? null) : null }
}
