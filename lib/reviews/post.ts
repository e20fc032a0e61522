import type { Account } from '@/lib/accounts/sessions'
import { verifyWalletSignature } from '@/lib/accounts/wallet-signatures'
import { Refusal } from '@/lib/core/errors'
import { formatTime, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { findClaimOn } from '@/lib/disputes/interests'
import { loadNotices } from '@/lib/disputes/notices'
import { REVIEWS, reviewMessage, type SignedReview } from '@/lib/policy/reviews'
import type { Bureau } from '@/lib/reputation/bureau'
import { type BuyerPayment, requirePurchase } from './purchase'

/** Why an account may not review a service, if it may not. An ended claim counts, or an owner could withdraw it. */
export async function ownersBar(db: Queries, account: Account, serviceId: string): Promise<Refusal | null> {
  const claim = await findClaimOn(db, account.id, serviceId)
  return claim === null
    ? null
    : new Refusal(403, 'own_service', `${claim} An owner cannot review its own service.`)
}

function requireFresh(signedAt: Date, now: Date): void {
  if (Math.abs(now.getTime() - signedAt.getTime()) <= REVIEWS.freshMinutes * MINUTE_MS) return
  const detail = `signedAt must be within ${REVIEWS.freshMinutes} minutes of now, ${formatTime(now)}. Check your clock, and sign again.`
  throw new Refusal(422, 'stale_signature', detail)
}

/** Many services may share a wallet and a price, and nothing on chain says which of them was paid. */
async function requireUnspent(tx: Queries, serviceId: string, payment: BuyerPayment): Promise<void> {
  const { network, payer, transaction } = payment
  await lockName(tx, `reviews by ${network} ${payer}`)
  const other = await tx.review.findFirst({
    where: {
      ...{ network, payer, serviceId: { not: serviceId } },
      versions: { some: { payment: { path: ['transaction'], equals: transaction } } },
    },
  })
  if (!other) return
  const detail = `This payment already supports your review of ${other.serviceId}. Choose another.`
  throw new Refusal(409, 'payment_used', detail)
}

async function refuseIfHidden(db: Queries, id: number): Promise<void> {
  const [notice] = (await loadNotices(db, [`review:${id}`])).values()
  if (notice)
    throw new Refusal(409, 'hidden', `${notice.reviewer} has hidden this, so it can no longer be edited.`)
}

function versionAfter(last: { version: number } | null): number {
  const version = (last?.version ?? 0) + 1
  if (version <= REVIEWS.versions) return version
  throw new Refusal(
    409,
    'too_many_versions',
    `This has ${REVIEWS.versions} versions already, which is the most.`,
  )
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
    await requireUnspent(tx, serviceId, payment)
    // A smart wallet may have passed to another account since the last version.
    const [{ id }] = await tx.$queryRaw<[{ id: number }]>`
      INSERT INTO reviews (service_id, network, payer, account_id) VALUES (${serviceId}, ${network}, ${payer}, ${account.id})
      ON CONFLICT (service_id, network, payer) DO UPDATE SET account_id = excluded.account_id RETURNING id`
    await refuseIfHidden(tx, id)
    const last = await tx.reviewVersion.findFirst({ where: { reviewId: id }, orderBy: { version: 'desc' } })
    if (last?.message === message) return { id, isNew: false }
    if (last && last.at >= at) {
      const detail = `Version ${last.version} of this review was signed no earlier than this one. Sign again.`
      throw new Refusal(409, 'superseded', detail)
    }
    const version = versionAfter(last)
    await tx.reviewVersion.create({
      data: { reviewId: id, version, stars, text, payment: { ...payment }, message, signature, at },
    })
    return { id, isNew: true }
  })
}
