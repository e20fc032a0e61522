import { Refusal } from '@/lib/core/errors'
import { formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { appealDeadline, CASE_LIMITS } from '@/lib/policy/case-moves'
import type { Party } from '@/lib/policy/proofs'
import type { Exhibit } from './kinds/kind'
import { type CaseRecord, scopeOf, selectCases, type Topic } from './records'

export interface Plea extends Topic {
  exhibit: Exhibit
  party: Party
}

/** The latest case about a target. One that was withdrawn settled nothing. */
export async function latestCase(db: Queries, topic: Topic): Promise<CaseRecord | undefined> {
  const where = { ...scopeOf(topic), state: { not: 'withdrawn' } }
  return (await selectCases(db, { where, orderBy: { id: 'desc' }, take: 1 }))[0]
}

/** What a wallet holder argued alone, the owner has yet to argue. An appeal cannot ask for another category. */
function binds({ events, remedy }: CaseRecord, isOwner: boolean): boolean {
  const pleadings = remedy.kind === 'category' ? ['opened'] : ['opened', 'appealed']
  return (
    !isOwner || events.some(({ type, party }) => pleadings.includes(type) && party.role !== 'wallet_holder')
  )
}

/** The latest rejected case about a target that whoever asks may not argue again. */
export async function lastDefeat(
  db: Queries,
  topic: Topic,
  isOwner: boolean,
): Promise<CaseRecord | undefined> {
  const where = { ...scopeOf(topic), state: 'rejected' }
  return (await selectCases(db, { where, orderBy: { id: 'desc' } })).find((lost) => binds(lost, isOwner))
}

function requireUnsettled(earlier: CaseRecord, { exhibit, party }: Plea, now: Date): void {
  const { id, state, closedAt, remedy } = earlier
  const conflict = (code: string, detail: string): Refusal =>
    new Refusal(409, code, detail, { case: id, state })
  if (!closedAt) throw conflict('already_open', `Case ${id} is about this, and waits for a ruling.`)
  const deadline = appealDeadline(earlier)
  const ruled = `Case ${id} was about this, and was ${state}.`
  if (state === 'rejected' && deadline && now <= deadline)
    throw conflict('already_ruled', `${ruled} It can be appealed until ${formatTime(deadline)}.`)
  if (earlier.exhibit.version !== exhibit.version) return
  const isBinding = binds(earlier, party.role === 'owner')
  // Of all corrections, only a category can be replaced by another.
  if (state === 'upheld' && (isBinding || remedy.kind !== 'category'))
    throw conflict('already_corrected', ruled)
  if (isBinding) throw conflict('already_ruled', `${ruled} That ruling is final.`)
}

/** Refuses a case that an earlier one stands in the way of, and names that one. */
export async function requireNoPrecedent(
  db: Queries,
  plea: Plea,
  accountId: string,
  now: Date,
): Promise<void> {
  const earlier = await latestCase(db, plea)
  if (earlier) requireUnsettled(earlier, plea, now)
  // Each refiling has a new deadline, so without a limit a case could wait for ever.
  const withdrawn = await db.case.findMany({
    where: { ...scopeOf(plea), accountId, state: 'withdrawn', id: { gt: earlier?.id ?? 0 } },
    select: { id: true },
    orderBy: { id: 'desc' },
  })
  if (withdrawn.length > CASE_LIMITS.refilings)
    throw new Refusal(
      409,
      'already_withdrawn',
      `You have withdrawn ${withdrawn.length} cases about this, and cannot open another.`,
      { case: withdrawn[0]?.id, state: 'withdrawn' },
    )
}
