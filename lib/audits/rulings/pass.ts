// The reviewer's pass over high and critical faults.
import type { Account } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { notImpartial, requireReviewer } from '@/lib/disputes/impartiality'
import type { FindingOutcome } from '@/lib/policy/audits'
import { REVIEWED_SEVERITIES } from '@/lib/policy/cases'
import type { Bureau } from '@/lib/reputation/bureau'
import { findBar } from './bar'
import { type Cited, findCited } from './cited'
import { findRuling, type Ruling } from './read'
import { addRuling, lockFinding } from './write'

interface Pass {
  auditId: number | null
  findingId: string
  outcome: FindingOutcome
  reasons: string
}

async function requireReviewable(db: Queries, { auditId, findingId }: Pass): Promise<Cited> {
  const cited = auditId && (await findCited(db, { auditId, findingId }))
  if (!cited) throw new Refusal(404, 'not_found', 'No audit of this number has this finding.')
  if (cited.isFault && REVIEWED_SEVERITIES.includes(cited.finding.severity)) return cited
  throw new Refusal(
    422,
    'not_reviewable',
    'Reviewers pass over high and critical faults only. Its author can dispute any other fault.',
  )
}

/** A finding has one pass. After that, only a dispute changes its ruling. */
export async function ruleOnFinding(bureau: Bureau, account: Account, pass: Pass): Promise<Ruling> {
  const reviewer = requireReviewer(account)
  const cited = await requireReviewable(bureau.db, pass)
  const bar = await findBar(bureau, account, cited)
  if (bar) throw notImpartial(bar)
  const { findingId, outcome, reasons } = pass
  const key = { dossierId: cited.dossierId, findingId }
  return bureau.db.$transaction(async (tx) => {
    await lockFinding(tx, key)
    const earlier = await findRuling(tx, key)
    if (earlier)
      throw new Refusal(409, 'already_ruled', `${earlier.reviewer} has ${earlier.outcome} this finding.`)
    return addRuling(tx, { ...key, outcome, reviewerId: account.id, reviewer, reasons, at: bureau.now() })
  })
}
