import type { ReactNode } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { auditPath, commissionPath } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import { asksForPayment, ORDER_STATES, type OrderState } from '@/lib/policy/orders'
import { Link } from '../ui/link'
import { exactUsdc } from './format'

const EDGES: Partial<Record<OrderState, string>> = {
  underpaid: 'border-gated',
  expired: 'border-edge',
  done: 'border-reliable',
  failed: 'border-failing',
}

function explain({ state, due, expiresAt, closesAt, payments, problem }: OrderView): string {
  switch (state) {
    case 'awaiting_payment':
      return `${exactUsdc(due)} is due by ${formatTime(expiresAt)}. Keep this page's address: it is your receipt, and you can close the tab at any time.`
    case 'confirming':
      return 'A payment was sent to Base, and our node has yet to see it. Do not pay again. If it never arrives, nothing is charged, and the order asks again once the signature has lapsed, in about six minutes.'
    case 'underpaid':
      return `${exactUsdc(due)} is still due. Pay it by ${formatTime(closesAt)}, or what you have sent becomes a refund.`
    case 'expired':
      return payments.length > 0
        ? 'It closed without being paid in full, and no audit was made. What was sent is listed below, with its refund.'
        : `No payment came. One that is already on its way is honoured until ${formatTime(closesAt)}, and is owed back after that.`
    case 'queued':
      return 'The chain has confirmed your payment. The audit goes ahead whether or not this page is open.'
    case 'auditing':
      return 'The content is being read. That usually takes seconds.'
    case 'done':
      return 'The report is signed.'
    case 'failed':
      return `${problem ?? 'It could not be made.'} You owe nothing: the whole payment is listed below, with its refund.`
  }
}

function orderAgain({ source: { repository, path, url } }: OrderView): string {
  return commissionPath(
    repository ? [repository, ...(path ? ['tree/HEAD', path] : [])].join('/') : (url ?? undefined),
  )
}

export function Status({ order, isCutOff }: { order: OrderView; isCutOff: boolean }): ReactNode {
  const { state, audit, isBehind, waysToPay } = order
  const isUnpaid = asksForPayment(state) || state === 'confirming' || state === 'expired'
  return (
    <div
      role="status"
      className={`mt-6 space-y-1 border-l-4 bg-card px-4 py-3 text-sm leading-relaxed ${EDGES[state] ?? 'border-accent'}`}
    >
      <p className="text-base font-semibold">{ORDER_STATES[state]}</p>
      <p className="max-w-3xl wrap-anywhere">
        {explain(order)}{' '}
        {audit && (
          <Link href={auditPath(audit.id)} className="link font-medium">
            Read the report
          </Link>
        )}
        {state === 'expired' && (
          <Link href={orderAgain(order)} className="link">
            Order again
          </Link>
        )}
      </p>
      {asksForPayment(state) && waysToPay.length === 0 && (
        <p className="text-failing">Checkout is off for this order: its treasury is no longer in use.</p>
      )}
      {isBehind && isUnpaid && (
        <p className="text-muted">
          A chain did not answer just now, so a payment may not show yet. Nothing is lost, and we are trying
          again.
        </p>
      )}
      {isCutOff && <p className="text-muted">This page has lost touch with the site, and is trying again.</p>}
    </div>
  )
}
