import type { Account } from '@/lib/accounts/sessions'
import { asRefusal, Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { pasted, readId, unwrap } from '@/lib/policy/fields'
import type { Party } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { notImpartial, requireImpartialReviewer } from './impartiality'
import type { Concern } from './interests'
import { type Item, loadNotices, type Notice } from './notices'

function readItem(text: string): Item | null {
  const [item, digits = ''] = /^(?:reply|review|event):(\d+)$/.exec(unwrap(text)) ?? []
  return readId(digits) === null ? null : (item as Item)
}

export const itemField = pasted(readItem, 'reply:ID, review:ID or event:ID')

async function concernOfEvent(db: Queries, id: number): Promise<Concern | undefined> {
  const event = await db.caseEvent.findUnique({ where: { id }, include: { case: true } })
  if (!event) return undefined
  const { role } = event.party as unknown as Party
  if (role !== 'reviewer' && role !== 'assay' && event.text) return event.case
  throw new Refusal(422, 'not_hideable', "Only a party's own words can be hidden, and never a ruling.")
}

async function concernOf(db: Queries, item: Item): Promise<Concern | null | undefined> {
  const [kind, digits] = item.split(':')
  const where = { id: Number(digits) }
  if (kind === 'reply') return db.reply.findUnique({ where })
  if (kind === 'event') return concernOfEvent(db, where.id)
  const review = await db.review.findUnique({ where })
  return review && { subject: review.serviceId }
}

/** The other side can answer a complaint or a review anywhere, so its author may hide nothing of that service. */
async function requireBystander({ db, now }: Bureau, account: Account, concern: Concern): Promise<string> {
  const { name } = await requireImpartialReviewer(db, account, concern, now())
  const [{ subject }, accountId] = [concern, account.id]
  if (await db.case.findFirst({ where: { accountId, subject } }))
    throw notImpartial(`You have opened a case about ${subject}.`)
  if (await db.review.findFirst({ where: { accountId, serviceId: subject } }))
    throw notImpartial(`You have reviewed ${subject}.`)
  return name
}

export async function mayHide(bureau: Bureau, account: Account | null, concern: Concern): Promise<boolean> {
  return (
    account !== null &&
    typeof (await requireBystander(bureau, account, concern).catch(asRefusal)) === 'string'
  )
}

/** Gives the notice that stands: this one, or the first if the words were hidden already. */
export async function hide(
  bureau: Bureau,
  account: Account,
  item: Item,
  reason: string,
): Promise<{ notice: Notice; isNew: boolean }> {
  const { db, now } = bureau
  const concern = await concernOf(db, item)
  if (!concern) throw new Refusal(404, 'not_found', `There is no ${item}.`)
  const name = await requireBystander(bureau, account, concern)
  const { count } = await db.notice.createMany({
    data: { item, subject: concern.subject, reviewerId: account.id, reviewer: name, reason, at: now() },
    skipDuplicates: true,
  })
  return { notice: (await loadNotices(db, [item])).get(item) as Notice, isNew: count > 0 }
}
