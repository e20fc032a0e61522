import type { Account } from '@/lib/accounts/sessions'
import { verifyWalletSignature } from '@/lib/accounts/wallet-signatures'
import { Refusal } from '@/lib/core/errors'
import { formatTime, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { REVIEWS, reviewMessage, type SignedReview } from '@/lib/policy/reviews'
import { refuseIfHidden, versionAfter } from '@/lib/replies/versions'
import type { Bureau } from '@/lib/reputation/bureau'
import { requirePurchase } from './purchase'

/** A proof that has ended counts too, or an owner could withdraw its claim for a minute. */
export async function hasOwned(db: Queries, accountId: string, subject: string): Promise<boolean> {
  return (await db.proof.count({ where: { accountId, subject, verifiedAt: { not: null } } })) > 0
}

function requireFresh(signedAt: Date, now: Date): void {
  if (Math.abs(now.getTime() - signedAt.getTime()) <= REVIEWS.freshMinutes * MINUTE_MS) return
  const detail = `signedAt must be within ${REVIEWS.freshMinutes} minutes of now, ${formatTime(now)}. Check your clock, and sign again.`
  throw new Refusal(422, 'stale_signature', detail)
}

/** Adds a version to the payer's review, unless it is the latest one again. */
export async function postReview(
  bureau: Bureau,
  account: Account,
  serviceId: string,
  form: SignedReview,
): Promise<{ id: number; isNew: boolean }> {
  const { config, db } = bureau
  const { stars, text, signature } = form
  if (await hasOwned(db, account.id, serviceId))
    throw new Refusal(403, 'own_service', `You have claimed ${serviceId}, so you cannot review it.`)
  const payment = await requirePurchase(bureau, account, serviceId, form.transaction)
  const { network, payer } = payment
  const at = new Date(form.signedAt)
  requireFresh(at, bureau.now())
  const message = reviewMessage(config.publicUrl, serviceId, form)
  await verifyWalletSignature(bureau, { network, address: payer }, message, signature)

  return db.$transaction(async (tx) => {
    // The update changes nothing, but locks the row.
    const [{ id }] = await tx.$queryRaw<[{ id: number }]>`
      INSERT INTO reviews (service_id, network, payer, account_id) VALUES (${serviceId}, ${network}, ${payer}, ${account.id})
      ON CONFLICT (service_id, network, payer) DO UPDATE SET payer = excluded.payer RETURNING id`
    await refuseIfHidden(tx, `review:${id}`)
    const last = await tx.reviewVersion.findFirst({ where: { reviewId: id }, orderBy: { version: 'desc' } })
    if (last?.message === message) return { id, isNew: false }
    if (last && last.at >= at) {
      const detail = `Version ${last.version} of this review was signed no earlier than this one. Sign again.`
      throw new Refusal(409, 'superseded', detail)
    }
    const version = versionAfter(last, REVIEWS.versions)
    await tx.reviewVersion.create({
      data: { reviewId: id, version, stars, text, payment: { ...payment }, message, signature, at },
    })
    return { id, isNew: true }
  })
}
