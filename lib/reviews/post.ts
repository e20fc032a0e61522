import type { Account } from '@/lib/accounts/sessions'
import { verifyWalletSignature } from '@/lib/accounts/wallet-signatures'
import { Refusal } from '@/lib/core/errors'
import { formatTime, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { claimOn, everProven } from '@/lib/disputes/interests'
import { REVIEWS, reviewMessage, type SignedReview } from '@/lib/policy/reviews'
import { refuseIfHidden, versionAfter } from '@/lib/replies/versions'
import type { Bureau } from '@/lib/reputation/bureau'
import { requirePurchase } from './purchase'

/** Why an account may not review a service, if it may not. An ended claim counts, or an owner could withdraw it. */
export async function ownersBar(db: Queries, account: Account, serviceId: string): Promise<Refusal | null> {
  const claim = claimOn(serviceId, await everProven(db, account.id))
  return claim === null
    ? null
    : new Refusal(403, 'own_service', `${claim} An owner cannot review its own service.`)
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
  const bar = await ownersBar(db, account, serviceId)
  if (bar) throw bar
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
