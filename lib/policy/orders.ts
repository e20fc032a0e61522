// The names of states and causes are stored and published: add, but never rename or remove.
import { addDays } from '@/lib/core/time'
import { readRepository } from '@/lib/protocols/repository'
import { AUDIT_TERMS, type JobState } from './audits'
import { readPastedUrl, unwrap } from './fields'

/** In days from when an order is placed: how long it asks for payment, honours one, and looks for one. */
export const ORDER_DAYS = { offered: 1, honoured: 7, watched: 30 } as const

export function deadlineOf({ createdAt }: { createdAt: Date }, stage: keyof typeof ORDER_DAYS): Date {
  return addDays(createdAt, ORDER_DAYS[stage])
}

export const ORDER_TERMS = {
  publication:
    'The report is published whatever it finds, and names the wallet that paid. You cannot withdraw or edit it.',
  preview: `A verified author sees the report ${AUDIT_TERMS.previewDays} days before anyone else, you included, and may reply to it or dispute it. Critical findings are published at once.`,
  bought: `You get a signed, permanent report on exactly this content, a reviewer's pass over its high and critical findings, and a badge. A repository or server is audited again whenever it changes, for ${AUDIT_TERMS.watchDays} days.`,
  rank: 'Paying buys no rank. A commissioned audit never bears on a rating.',
} as const

export const ORDER_STATES = {
  awaiting_payment: 'Awaiting payment',
  confirming: 'Confirming the payment',
  underpaid: 'Partly paid',
  expired: 'Expired',
  queued: 'Paid, and queued',
  auditing: 'Being audited',
  done: 'Audited',
  failed: 'The audit failed',
} as const
export type OrderState = keyof typeof ORDER_STATES

export const REFUND_CAUSES = {
  overpaid: 'It was more than was due.',
  doubled: 'The order was already paid.',
  short: 'The order closed before the rest was paid.',
  late: 'It came after the order had closed.',
  failed: 'The audit could not be made.',
} as const
export type RefundCause = keyof typeof REFUND_CAUSES

/** A payment, in millionths of a USDC, and the part of it that bought nothing. */
export interface Share {
  amount: bigint
  refundDue: bigint
  refundCause: RefundCause | null
}

/** All that an order's state follows from. */
export interface OrderFacts {
  price: bigint
  expiresAt: Date
  paidAt: Date | null
  closedAt: Date | null
  payments: Share[]
  /** `pending` is one that a facilitator was asked to settle, and that the chain has not yet decided. */
  authorizations: { state: string }[]
  job: { state: JobState } | null
}

const STATE_OF_JOB: Record<JobState, OrderState> = {
  queued: 'queued',
  running: 'auditing',
  done: 'done',
  failed: 'failed',
}

export function stateOf(order: OrderFacts, now: Date): OrderState {
  if (order.paidAt) return STATE_OF_JOB[order.job?.state ?? 'queued']
  if (order.closedAt) return 'expired'
  if (order.authorizations.some(({ state }) => state === 'pending')) return 'confirming'
  if (order.payments.length > 0) return 'underpaid'
  return now < order.expiresAt ? 'awaiting_payment' : 'expired'
}

export function asksForPayment(state: OrderState): boolean {
  return state === 'awaiting_payment' || state === 'underpaid'
}

export function countedOf({ amount, refundDue }: Share): bigint {
  return amount - refundDue
}

/** What is still to be paid. */
export function amountDue(order: OrderFacts): bigint {
  if (order.paidAt || order.closedAt) return 0n
  return order.payments.reduce((left, payment) => left - countedOf(payment), order.price)
}

const CENT = 10_000n

/** What a new payment does for an order. Null for dust, which anyone who knows a reference could send without end. */
export function shareOf(order: OrderFacts, amount: bigint): Share | null {
  const due = amountDue(order)
  if (amount < CENT && (due === 0n || amount < due)) return null
  if (due === 0n) return { amount, refundDue: amount, refundCause: order.paidAt ? 'doubled' : 'late' }
  return amount > due
    ? { amount, refundDue: amount - due, refundCause: 'overpaid' }
    : { amount, refundDue: 0n, refundCause: null }
}

/** What of a payment goes back to its payer. */
export function refundOf(order: OrderFacts, payment: Share): { amount: bigint; cause: RefundCause } | null {
  const { amount, refundDue, refundCause } = payment
  if (countedOf(payment) > 0n) {
    if (order.job?.state === 'failed') return { amount, cause: 'failed' }
    if (order.closedAt) return { amount, cause: 'short' }
  }
  return refundCause && { amount: refundDue, cause: refundCause }
}

/** Which kind of source a pasted address names. Whether it is a good one is for the pinning to say. */
export function sourceKindOf(pasted: string): 'github' | 'server' {
  const isGithub = (word: string): boolean =>
    readRepository(unwrap(word)) !== null || /(^|\.)github\.com$/.test(readPastedUrl(word)?.hostname ?? '')
  return pasted.split(/\s+/).some(isGithub) ? 'github' : 'server'
}
