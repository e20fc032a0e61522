import { DAY_MS } from '@/lib/core/time'
import { type Cause, exclude, type Flow, isPayment, openVolume, type Payment, total, volumeOf } from './flows'
import { DEMAND } from './rules'

/** A payer's payments that are recent enough to be refunded and not yet excluded, as time moves on. */
class Refundable {
  readonly #payments: Payment[] = []
  #oldest = 0
  #volume = 0n

  add(payment: Payment): void {
    this.#payments.push(payment)
    this.#volume += payment.open
  }

  /** Takes the transfer off the newest payments, if they can account for all of it. */
  refund(flow: Flow, cause: Cause): boolean {
    const expired = flow.at - DEMAND.refund.withinDays * DAY_MS
    for (
      let old = this.#payments[this.#oldest];
      old && old.at < expired;
      old = this.#payments[++this.#oldest]
    )
      this.#volume -= old.open
    if (volumeOf(flow) > this.#volume) return false
    this.#volume -= volumeOf(flow)
    for (let left = volumeOf(flow); left > 0n; ) {
      const newest = this.#payments.at(-1) as Payment
      left -= exclude([newest], left, cause)
      if (newest.open === 0n) this.#payments.pop()
    }
    return true
  }
}

/** Money that is sent back again and again is going round, and is no longer a refund. */
function relabelIfCircular(payments: readonly Payment[], refunds: readonly Flow[]): void {
  const returns = refunds.reduce((count, refund) => count + refund.count, 0)
  const isMost = 2n * total(refunds.map(volumeOf)) > total(payments.map(volumeOf))
  if (returns < DEMAND.refund.returnsThatMakeALoop || !isMost) return
  for (const cause of payments.flatMap(({ excluded }) => excluded))
    if (cause.rule === 'refunded') Object.assign(cause, { rule: 'loop', formerRule: cause.rule })
}

/**
 * Sets what a seller sent straight to a payer against what that payer paid, and gives the volume excluded.
 * A transfer that recent payments can account for is a refund. Any other is funding: first of later payments,
 * and then of earlier ones. Both lists are in time order.
 */
export function excludeReturns(payments: readonly Payment[], returns: readonly Flow[]): bigint {
  const before = openVolume(payments)
  const via = returns.slice(0, 1).map(({ sender }) => sender)
  const refundable = new Refundable()
  const refunds: Flow[] = []
  const funding = { left: 0n, links: [] as string[] }
  const spendFunding = (on: readonly Payment[]): void => {
    funding.left -= exclude(on, funding.left, { rule: 'seller_funded', via, links: funding.links })
  }

  // The sort is stable, so a payment comes before a return in the same block.
  for (const flow of [...payments, ...returns].sort((one, other) => one.at - other.at)) {
    if (isPayment(flow)) {
      spendFunding([flow])
      refundable.add(flow)
    } else if (refundable.refund(flow, { rule: 'refunded', via, links: flow.transactions })) {
      refunds.push(flow)
    } else {
      funding.links = [...(funding.left > 0n ? funding.links.slice(-1) : []), ...flow.transactions]
      funding.left += volumeOf(flow)
    }
  }
  spendFunding(payments)
  relabelIfCircular(payments, refunds)
  return before - openVolume(payments)
}
