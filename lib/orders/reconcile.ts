import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { MINUTE_MS } from '@/lib/core/time'
import type { Bureau } from '@/lib/reputation/bureau'
import { lookAtOrder } from './look'
import { Nodes } from './nodes'
import { findOrders, type Order, requireOrder } from './records'

/** A batch's orders are looked at together. */
const BATCH = 10
/** No batch begins after this long. With its own minute, the work ends within five. */
const BUDGET_MS = 4 * MINUTE_MS
/** An order that a worker has taken is left to it for this long. */
const LEASE_MS = 2 * MINUTE_MS
/** How often a visitor can make us ask the chains about one order. */
const PACE_MS = { unpaid: 3000, ended: MINUTE_MS }
const VISITOR_WAITS_MS = 4000

/** One order's trouble is no reason to neglect the next. A refusal here means that it has just been forgotten. */
function report(error: unknown): void {
  if (!(error instanceof Refusal))
    log.error('An order could not be reconciled', { event: 'order.failed', error })
}

/** Payments that are being confirmed come first, and then the orders that can still be paid. Gives how many it took. */
async function reconcileBatch(bureau: Bureau): Promise<number> {
  const { db } = bureau
  const now = bureau.now()
  const taken = await db.$queryRaw<{ id: string }[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM orders WHERE look_at <= ${now}
      ORDER BY id IN (SELECT order_id FROM payment_authorizations WHERE state = 'pending') DESC,
        (paid_at IS NULL AND closed_at IS NULL) DESC, look_at
      LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
    )
    UPDATE orders SET look_at = ${new Date(now.getTime() + LEASE_MS)} FROM due WHERE orders.id = due.id
    RETURNING orders.id`
  if (taken.length === 0) return 0
  const nodes = new Nodes(bureau)
  const orders = await findOrders(db, { id: { in: taken.map(({ id }) => id) } })
  await Promise.all(orders.map((order) => lookAtOrder(bureau, nodes, order).catch(report)))
  return taken.length
}

/** Brings the orders that are due into line with the chains, whoever is or is not watching them. */
export async function reconcileOrders(bureau: Bureau): Promise<void> {
  const end = bureau.now().getTime() + BUDGET_MS
  let taken = BATCH
  while (taken === BATCH && bureau.now().getTime() < end) taken = await reconcileBatch(bureau)
}

type Look = (bureau: Bureau, nodes: Nodes, order: Order) => Promise<unknown>

/** An order for someone who is watching it. A look that is slow goes on without them, and shows next time. */
export async function currentOrder(bureau: Bureau, id: string, look: Look = lookAtOrder): Promise<Order> {
  const { db } = bureau
  const [order, now] = [await requireOrder(db, id), bureau.now()]
  const pace = order.paidAt || order.closedAt ? PACE_MS.ended : PACE_MS.unpaid
  const { count } = await db.order.updateMany({
    where: { id, askedAt: { lte: new Date(now.getTime() - pace) } },
    data: { askedAt: now },
  })
  if (count === 0) return order
  await Promise.race([
    look(bureau, new Nodes(bureau), order).catch(report),
    sleep(VISITOR_WAITS_MS, null, { ref: false }),
  ])
  return requireOrder(db, id)
}
