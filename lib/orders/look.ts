import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { asksForPayment, deadlineOf, stateOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { outcomeOf } from './base'
import { credit } from './credit'
import type { Nodes } from './nodes'
import { type Authorization, holdOrder, isUndecided, type Order, type Sent } from './records'
import { type ReferenceReading, readReference } from './solana-pay'

const PAUSE_MS = { least: 5000, payable: 10 * MINUTE_MS, most: 6 * HOUR_MS }
/** An order is looked at again after this share of its age, since most are paid at once or never. */
const BACKOFF = 1 / 10

/** What the chains said of an order. Null stands where a node did not answer. */
interface Sighting {
  outcomes: { authorization: Authorization; outcome: Sent | 'void' | 'undecided' | null }[]
  /** Undefined for an order that cannot be paid on Solana. */
  reading: ReferenceReading | null | undefined
}

async function sight(nodes: Nodes, order: Order, now: Date): Promise<Sighting> {
  const { baseTreasury, solanaTreasury, authorizations } = order
  const [outcomes, reading] = await Promise.all([
    Promise.all(
      authorizations.filter(isUndecided).map(async (authorization) => ({
        authorization,
        outcome: await nodes.attempt(outcomeOf(nodes.base, authorization, baseTreasury)),
      })),
    ),
    solanaTreasury ? nodes.attempt(readReference(nodes, order, solanaTreasury, now)) : undefined,
  ])
  return { outcomes, reading }
}

async function record(tx: Queries, held: Order, { outcomes, reading }: Sighting, now: Date): Promise<Order> {
  let order = held
  for (const { authorization, outcome } of outcomes) {
    if (outcome === null || outcome === 'undecided') continue
    const { payer, nonce } = authorization
    const state = outcome === 'void' ? 'void' : 'used'
    await tx.paymentAuthorization.updateMany({
      where: { payer, nonce, state: { not: 'used' } },
      data: { state },
    })
    if (outcome !== 'void') order = await credit(tx, order, outcome, now)
  }
  for (const sent of reading?.sent ?? []) order = await credit(tx, order, sent, now)
  return {
    ...order,
    authorizations: await tx.paymentAuthorization.findMany({ where: { orderId: order.id } }),
  }
}

function nextLook(order: Order, { reading }: Sighting, now: Date): Date {
  const since = Math.max(
    order.createdAt.getTime(),
    ...order.authorizations.filter(isUndecided).map(({ receivedAt }) => receivedAt.getTime()),
  )
  const longest = asksForPayment(stateOf(order, now)) ? PAUSE_MS.payable : PAUSE_MS.most
  const pause = reading?.extent === 'more' ? 0 : Math.min((now.getTime() - since) * BACKOFF, longest)
  return new Date(now.getTime() + Math.max(pause, PAUSE_MS.least))
}

/** Asks the chains about an order and records what they show. It is safe to repeat, and to run twice at once. */
export async function lookAtOrder(bureau: Bureau, nodes: Nodes, asked: Order): Promise<void> {
  const askedAt = bureau.now()
  const sighting = await sight(nodes, asked, askedAt)
  const { outcomes, reading } = sighting
  const isBehind = reading === null || outcomes.some(({ outcome }) => outcome === null)
  const isPast = (stage: 'honoured' | 'watched'): boolean => askedAt >= deadlineOf(asked, stage)
  // One transaction that no node can serve does not keep an order open for ever.
  const hasReadAll = !reading || reading.extent === 'all' || (reading.extent === 'gap' && isPast('watched'))

  await holdOrder(bureau.db, asked.id, async (tx, held) => {
    const now = bureau.now()
    const order = await record(tx, held, sighting, now)
    const where = { id: order.id }
    // Time alone ends nothing: the chains must have said that there is no more.
    const isCertain = !isBehind && hasReadAll && !order.authorizations.some(isUndecided)
    const isOver = isCertain && isPast('watched')
    if (isOver && order.payments.length === 0) {
      await tx.paymentAuthorization.deleteMany({ where: { orderId: order.id } })
      await tx.order.delete({ where })
      return
    }
    const closes = isCertain && isPast('honoured') && !order.paidAt
    await tx.order.update({
      where,
      data: {
        askedAt,
        isBehind: isBehind || reading?.extent === 'gap',
        solanaCursor: reading?.cursor,
        closedAt: order.closedAt ?? (closes ? now : null),
        lookAt: isOver ? null : nextLook(order, sighting, now),
      },
    })
  })
}
