import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '@/lib/core/errors'
import { MINUTE_MS } from '@/lib/core/time'
import type { Bureau } from '@/lib/reputation/bureau'
import { lookAtOrder } from './look'
import { Nodes } from './nodes'
import { findOrders, type Order, requireOrder } from './records'

const BATCH = 20
/** An order that a worker has taken is left to it for this long. */
const LEASE_MS = 2 * MINUTE_MS
/** How often a visitor can make us ask the chains about one order. */
const PACE_MS = { unpaid: 3000, ended: MINUTE_MS }
const VISITOR_WAITS_MS = 4000

/** One order's trouble is no reason to neglect the next. A refusal here means that it has just been forgotten. */
function report(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error)
}

/** Brings the orders that are due into line with the chains, whoever is or is not watching them. */
export async function reconcileOrders(bureau: Bureau): Promise<void> {
  const { db } = bureau
  const now = bureau.now()
  const taken = await db.$queryRaw<{ id: string }[]>`
    WITH due AS MATERIALIZED (
      SELECT id FROM orders WHERE look_at <= ${now} ORDER BY look_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
    )
    UPDATE orders SET look_at = ${new Date(now.getTime() + LEASE_MS)} FROM due WHERE orders.id = due.id
    RETURNING orders.id`
  if (taken.length === 0) return
  const nodes = new Nodes(bureau)
  for (const order of await findOrders(db, { id: { in: taken.map(({ id }) => id) } })) {
    if (!nodes.isOutOfTime) await lookAtOrder(bureau, nodes, order).catch(report)
  }
}

/** An order for someone who is watching it. A look that is slow goes on without them, and shows next time. */
export async function currentOrder(bureau: Bureau, id: string): Promise<Order> {
  const { db } = bureau
  const [order, now] = [await requireOrder(db, id), bureau.now()]
  const pace = order.paidAt || order.closedAt ? PACE_MS.ended : PACE_MS.unpaid
  const { count } = await db.order.updateMany({
    where: { id, askedAt: { lte: new Date(now.getTime() - pace) } },
    data: { askedAt: now },
  })
  if (count === 0) return order
  await Promise.race([
    lookAtOrder(bureau, new Nodes(bureau), order).catch(report),
    sleep(VISITOR_WAITS_MS, null, { ref: false }),
  ])
  return requireOrder(db, id)
}
