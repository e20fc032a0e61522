import type { Account } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import type { Recusal } from '@/lib/policy/case-parties'
import { type Concern, everProven, interestIn, loadStakes } from './interests'
import { loadReviewers, type Reviewer } from './reviewers'

interface Panel {
  recusalOf(asker: Account, barTo: (reviewer: Reviewer & { proven: string[] }) => string | null): Recusal
}

/** The reviewers with what each has proven, for telling who may rule on each thing in a queue. */
export async function loadPanel(db: Queries): Promise<Panel> {
  const reviewers = await Promise.all(
    (await loadReviewers(db)).map(async (one) => ({ ...one, proven: await everProven(db, one.id) })),
  )
  return {
    recusalOf(asker, barTo) {
      const bars = new Map(reviewers.map((reviewer) => [reviewer.id, barTo(reviewer)]))
      return { bar: bars.get(asker.id) ?? null, hasReviewer: [...bars.values()].includes(null) }
    },
  }
}

export function requireReviewer({ reviewerName: name }: Account): string {
  if (name === null)
    throw new Refusal(403, 'not_reviewer', 'Only a reviewer may do this. The operator names them.')
  return name
}

export function notImpartial(why: string): Refusal {
  return new Refusal(403, 'not_impartial', `${why} Another reviewer must decide.`)
}

export async function requireImpartialReviewer(
  db: Queries,
  account: Account,
  concern: Concern,
  now: Date,
): Promise<{ name: string }> {
  const name = requireReviewer(account)
  const stakes = await loadStakes(db, concern, now)
  const interest = interestIn(stakes, await everProven(db, account.id), account.wallets)
  if (interest) throw notImpartial(interest)
  return { name }
}
