import type { Account } from '@/lib/accounts/sessions'
import { requirePower } from '@/lib/accounts/standing'
import { Refusal } from '@/lib/core/errors'
import { DAY_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { lockName } from '@/lib/db/named-lock'
import { spellTarget, type Target } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { requireAnswerable } from './answerable'
import { findOwnReply } from './read'

const VERSIONS = { limit: 20, days: 30 }
const VERSION_ALLOWANCE = {
  limit: VERSIONS.limit,
  perMs: VERSIONS.days * DAY_MS,
  refusal: `You may answer one thing ${VERSIONS.limit} times in ${VERSIONS.days} days.`,
}

/** Adds a version to the account's reply, unless text and proof are the latest's. After a hidden reply, it starts another. */
export async function postReply(
  bureau: Bureau,
  account: Account,
  { subject, target, text }: { subject: string; target: Target; text: string },
): Promise<{ id: number; isNew: boolean }> {
  const proof = await requirePower(bureau.db, account.id, subject, 'reply')
  const { title: answers } = await requireAnswerable(bureau, subject, target, account)
  const key = { subject, target: spellTarget(target), accountId: account.id }
  const of = ['replies', ...Object.values(key)]
  return bureau.db.$transaction(async (tx) => {
    await lockName(tx, of.join(' '))
    const last = await findOwnReply(tx, key)
    if (last?.notice && (await tx.replyVersion.count({ where: { replyId: last.id, text } })) > 0)
      throw new Refusal(409, 'hidden', `${last.notice.reviewer} has hidden these words. Reply in others.`)
    if (last?.text === text && last.party.proof.id === proof.id) return { id: last.id, isNew: false }
    await spend(tx, { of, ...VERSION_ALLOWANCE }, bureau.now())
    const { id, version } =
      last && !last.notice ? last : { ...(await tx.reply.create({ data: key })), version: 0 }
    const party = { role: proof.role, proof: { ...proof } }
    await tx.replyVersion.create({
      data: { replyId: id, version: version + 1, proofId: proof.id, party, answers, text, at: bureau.now() },
    })
    return { id, isNew: true }
  })
}
