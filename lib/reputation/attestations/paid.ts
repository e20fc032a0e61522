import { uniqueBy } from '@/lib/core/collections'
import type { Refusal } from '@/lib/core/errors'
import { loadPurchases, type Payer, type Purchase } from '@/lib/payments/purchases'
import type { AttestablePayment } from '@/lib/protocols/reputation/attestation-forms'
import { paymentInteractionId } from '@/lib/protocols/reputation/messages'
import type { Bureau } from '../bureau'
import { loadEnrolments } from '../enrolments'
import { obstacleTo, obstacleToPraise } from './obstacles'
import { notEnrolled } from './verdict'

/** A transaction that a wallet says it paid with. */
export interface Claim {
  payer: Payer
  transaction: string
  /** Undefined if no such payment is stored. */
  purchase: Purchase | undefined
}

/** One transaction can hold several payments, and witnesses once. */
function bestFirst(purchases: Purchase[], now: Date): Purchase[] {
  return purchases.toSorted((one, other) => Number(!obstacleTo(other, now)) - Number(!obstacleTo(one, now)))
}

export async function findClaim(
  bureau: Bureau,
  subject: string,
  payer: Payer,
  transaction: string,
): Promise<Claim> {
  const [purchase] = bestFirst(await loadPurchases(bureau.db, subject, payer, transaction), bureau.now())
  return { payer, transaction, purchase }
}

/** Anyone may ask this of any wallet, so it reads no attestation. */
export async function listPayments(
  bureau: Bureau,
  subject: string,
  payer: Payer,
): Promise<AttestablePayment[]> {
  const now = bureau.now()
  const enrolment = (await loadEnrolments(bureau.db, [subject], now))(subject)
  const purchases = uniqueBy(
    bestFirst(await loadPurchases(bureau.db, subject, payer), now),
    ({ transaction }) => transaction,
  )
  const shown = (refusal: Refusal | null): AttestablePayment['obstacle'] =>
    refusal && { code: refusal.code, detail: refusal.message }
  return purchases
    .sort((one, other) => other.at - one.at)
    .map((purchase) => {
      const obstacle = notEnrolled(enrolment) ?? obstacleTo(purchase, now)
      return {
        interactionId: paymentInteractionId(payer.network, purchase.transaction),
        network: payer.network,
        transaction: purchase.transaction,
        paidAt: new Date(purchase.at).toISOString(),
        amount: String(purchase.amount),
        obstacle: shown(obstacle),
        praiseObstacle: obstacle ? null : shown(obstacleToPraise(purchase)),
      }
    })
}
