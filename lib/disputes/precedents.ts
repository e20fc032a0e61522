import { Refusal } from '@/lib/core/errors'
import { formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { appealDeadline } from '@/lib/policy/case-moves'
import type { Party } from '@/lib/policy/proofs'
import type { Exhibit } from './kinds/kind'
import { type CaseRecord, selectCases } from './records'

export interface Plea {
  subject: string
  target: string
  exhibit: Exhibit
  party: Party
}

/** The latest case about a target. One that was withdrawn settled nothing. */
export async function latestCase(
  db: Queries,
  subject: string,
  target: string,
): Promise<CaseRecord | undefined> {
  const where = { subject, target, state: { not: 'withdrawn' } }
  return (await selectCases(db, { where, orderBy: { id: 'desc' }, take: 1 }))[0]
}

function wasOnlyAWalletHolders({ events }: CaseRecord): boolean {
  return events.every(
    ({ type, party }) => !['opened', 'appealed'].includes(type) || party.role === 'wallet_holder',
  )
}

/** Refuses a case that an earlier one stands in the way of, and names that one. */
export async function requireNoPrecedent(db: Queries, plea: Plea, now: Date): Promise<void> {
  const earlier = await latestCase(db, plea.subject, plea.target)
  if (!earlier) return
  const { id, state, closedAt } = earlier
  const conflict = (code: string, detail: string): Refusal =>
    new Refusal(409, code, detail, { case: id, state })
  if (!closedAt) throw conflict('already_open', `Case ${id} is about this, and waits for a ruling.`)
  if (earlier.exhibit.version !== plea.exhibit.version) return
  if (state === 'upheld') throw conflict('already_corrected', `Case ${id} was about this, and was upheld.`)
  const deadline = appealDeadline(earlier)
  const rejected = `Case ${id} was about this, and was rejected.`
  if (deadline && now <= deadline)
    throw conflict('already_ruled', `${rejected} It can be appealed until ${formatTime(deadline)}.`)
  // What a wallet holder lost, the owner has yet to argue.
  if (plea.party.role !== 'owner' || !wasOnlyAWalletHolders(earlier))
    throw conflict('already_ruled', `${rejected} That ruling is final.`)
}
