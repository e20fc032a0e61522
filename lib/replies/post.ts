import type { Account } from '@/lib/accounts/sessions'
import { requirePower } from '@/lib/accounts/standing'
import { spellTarget, type Target } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { requireAnswerable } from './answerable'
import { refuseIfHidden, versionAfter } from './versions'

export const REPLY_VERSIONS = 20

/** Adds a version to the account's reply, unless it has the text of the latest. */
export async function postReply(
  bureau: Bureau,
  account: Account,
  { subject, target, text }: { subject: string; target: Target; text: string },
): Promise<{ id: number; isNew: boolean }> {
  const proof = await requirePower(bureau.db, account.id, subject, 'reply')
  const { title: answers } = await requireAnswerable(bureau, subject, target)
  return bureau.db.$transaction(async (tx) => {
    // The update changes nothing, but locks the row.
    const [{ id }] = await tx.$queryRaw<[{ id: number }]>`
      INSERT INTO replies (subject, target, account_id) VALUES (${subject}, ${spellTarget(target)}, ${account.id})
      ON CONFLICT (subject, target, account_id) DO UPDATE SET target = excluded.target RETURNING id`
    await refuseIfHidden(tx, `reply:${id}`)
    const last = await tx.replyVersion.findFirst({ where: { replyId: id }, orderBy: { version: 'desc' } })
    if (last?.text === text) return { id, isNew: false }
    const version = versionAfter(last, REPLY_VERSIONS)
    const party = { role: proof.role, proof: { ...proof } }
    await tx.replyVersion.create({
      data: { replyId: id, version, proofId: proof.id, party, answers, text, at: bureau.now() },
    })
    return { id, isNew: true }
  })
}
