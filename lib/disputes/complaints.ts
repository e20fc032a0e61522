import type { Account } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import { formatUsdc } from '@/lib/core/money'
import { walletPath } from '@/lib/core/paths'
import { formatDay, formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { EXCLUSIONS } from '@/lib/graph/rules'
import { spellTarget } from '@/lib/policy/targets'
import type { Bureau } from '@/lib/reputation/bureau'
import { requireSubject } from '@/lib/reputation/known'
import { type BuyerPayment, requirePurchase } from '@/lib/reviews/purchase'
import { findClaimOn } from './interests'
import type { Exhibit } from './kinds/kind'
import { openCase } from './open'

export async function requireOutsider(db: Queries, account: Account, subject: string): Promise<void> {
  const claim = await findClaimOn(db, account.id, subject)
  if (claim) throw new Refusal(403, 'own_service', `${claim} Only a service's buyers may complain of it.`)
}

function independenceOf({ isIndependent, rule }: BuyerPayment): string {
  if (isIndependent) return 'Independent of the seller'
  return rule ? `Not independent. ${EXCLUSIONS[rule].text}` : 'Not yet screened for ties to the seller'
}

/** A payment names no route, so the likeliest is one that has lately quoted this price to this wallet. */
async function likeliestEndpoint(
  db: Queries,
  subject: string,
  payment: BuyerPayment,
): Promise<number | undefined> {
  const [quote] = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM quotes JOIN endpoints ON endpoints.id = endpoint_id
    WHERE service_id = ${subject} AND network = ${payment.network} AND wallet = ${payment.recipient}
    ORDER BY amount = ${payment.amount}::numeric DESC, last_at DESC, id LIMIT 1`
  return quote?.id
}

function exhibitOf(payment: BuyerPayment): Exhibit {
  const { network, payer, recipient, transaction, amount, paidAt } = payment
  return {
    title: `Payment of ${formatUsdc(amount)} on ${formatDay(paidAt)}`,
    href: walletPath({ network, address: recipient }),
    facts: [
      ['Transaction', transaction],
      ['Paid', `${formatUsdc(amount)} at ${formatTime(paidAt)}`],
      ['From', payer],
      ['To', recipient],
      ['Payer', independenceOf(payment)],
    ],
  }
}

export async function openComplaint(
  bureau: Bureau,
  account: Account,
  { transaction, statement, ...asked }: { subject: string; transaction: string; statement: string },
): Promise<number> {
  const { db } = bureau
  const subject = await requireSubject(db, asked.subject)
  await requireOutsider(db, account, subject)
  const payment = await requirePurchase(bureau, account, subject, transaction)
  const { network, payer, isIndependent } = payment
  const remedy = { kind: 'payment', network, transaction } as const
  return openCase(bureau, {
    ...{ kind: 'complaint', subject, target: spellTarget(remedy), accountId: account.id, statement, remedy },
    party: { role: 'buyer', network, address: payer },
    exhibit: {
      ...exhibitOf(payment),
      isIndependent,
      endpointId: await likeliestEndpoint(db, subject, payment),
    },
    effect: "The complaint stands on the service's record.",
  })
}
