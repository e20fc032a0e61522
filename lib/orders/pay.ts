import { setTimeout as sleep } from 'node:timers/promises'
import type { PaymentRequirements } from '@x402/core/types'
import { Refusal } from '@/lib/core/errors'
import { amountDue, asksForPayment, stateOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { chooseToSettle, holdAuthorization, requireAmountDue } from './authorizations'
import { settle, verify } from './facilitator'
import { lookAtBase } from './look'
import { Nodes } from './nodes'
import { type Order, requireOrder } from './records'
import { offeredTreasuries, requireCheckout } from './treasuries'
import { Declined, requirementsFor, type Signed } from './x402'

/** Our node may be a few blocks behind the facilitator's. */
const PAUSES_FOR_OUR_NODE_MS = [300, 900]

/** What an order asks for on Base. Null when it is paid or being paid, and a refusal when it cannot be. */
export function askingOf({ config, now }: Bureau, order: Order): PaymentRequirements | null {
  const state = stateOf(order, now())
  if (state === 'expired')
    throw new Refusal(
      409,
      'order_expired',
      'This order has expired, and nothing was charged. Place a new one.',
    )
  if (!asksForPayment(state)) return null
  requireCheckout(config)
  const { baseTreasury } = offeredTreasuries(config, order)
  if (!baseTreasury) throw new Refusal(409, 'network_off', 'This order cannot be paid on Base.')
  return requirementsFor(baseTreasury, amountDue(order))
}

/** For a payment that the order has no need of: there is nothing to tell its sender but how the order stands. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof Refusal || error instanceof Declined)) throw error
}

async function confirm(bureau: Bureau, id: string, pauses: number[]): Promise<Order> {
  const hasAnswered = await lookAtBase(bureau, new Nodes(bureau), await requireOrder(bureau.db, id))
  const order = await requireOrder(bureau.db, id)
  const [pause, ...later] = pauses
  if (pause === undefined || !hasAnswered || stateOf(order, bureau.now()) !== 'confirming') return order
  await sleep(pause)
  return confirm(bureau, id, later)
}

/** Settles an authorization if the order needs it, and gives the order as the chain then shows it. */
export async function payOrder(bureau: Bureau, order: Order, signed: Signed): Promise<Order> {
  const { db } = bureau
  const requirements = askingOf(bureau, order)
  const holding = holdAuthorization(bureau, new Nodes(bureau), order, signed)
  await (requirements ? holding : holding.catch(ignoreRefusal))
  if (!requirements) return requireOrder(db, order.id)

  requireAmountDue(order, signed)
  try {
    await verify(bureau, signed, requirements)
  } catch (error) {
    // The reason may be that this very authorization has just been settled.
    const latest = await confirm(bureau, order.id, [])
    if (askingOf(bureau, latest)) throw error
    return latest
  }
  if (!(await chooseToSettle(bureau, order.id, signed))) return requireOrder(db, order.id)
  const isSaidToBeSettled = await settle(bureau, signed, requirements)
  return confirm(bureau, order.id, isSaidToBeSettled ? PAUSES_FOR_OUR_NODE_MS : [])
}
