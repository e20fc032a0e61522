import type { Account } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { pasted, readId, unwrap } from '@/lib/policy/fields'
import type { Party } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { type Item, loadNotices, type Notice } from './notices'
import { requireImpartialReviewer } from './reviewers'

function readItem(text: string): Item | null {
  const [item, digits = ''] = /^(?:reply|review|event):(\d+)$/.exec(unwrap(text)) ?? []
  return readId(digits) === null ? null : (item as Item)
}

export const itemField = pasted(readItem, 'reply:ID, review:ID or event:ID')

async function subjectOfEvent(db: Queries, id: number): Promise<string | undefined> {
  const event = await db.caseEvent.findUnique({ where: { id }, include: { case: true } })
  if (!event) return undefined
  const { role } = event.party as unknown as Party
  if (role !== 'reviewer' && role !== 'assay' && event.text) return event.case.subject
  throw new Refusal(422, 'not_hideable', "Only a party's own words can be hidden, and never a ruling.")
}

async function subjectOf(db: Queries, item: Item): Promise<string | undefined> {
  const [kind, digits] = item.split(':')
  const where = { id: Number(digits) }
  if (kind === 'reply') return (await db.reply.findUnique({ where }))?.subject
  if (kind === 'review') return (await db.review.findUnique({ where }))?.serviceId
  return subjectOfEvent(db, where.id)
}

/** Gives the notice that stands: this one, or the first if the words were hidden already. */
export async function hide(
  { db, now }: Bureau,
  account: Account,
  item: Item,
  reason: string,
): Promise<{ notice: Notice; isNew: boolean }> {
  const subject = await subjectOf(db, item)
  if (!subject) throw new Refusal(404, 'not_found', `There is no ${item}.`)
  const { name } = await requireImpartialReviewer(db, account, subject, now())
  const { count } = await db.notice.createMany({
    data: { item, subject, reviewerId: account.id, reviewer: name, reason, at: now() },
    skipDuplicates: true,
  })
  return { notice: (await loadNotices(db, [item])).get(item) as Notice, isNew: count > 0 }
}
