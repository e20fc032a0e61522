import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { asksForPayment, deadlineOf, stateOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { outcomeOf } from './base'
import { credit } from './credit'
import type { Nodes } from './nodes'
import { holdOrder, isUndecided, type Order } from './records'
import { type ReferenceReading, readReference } from './solana-reference'

const PAUSE_MS = { least: 5000, payable: 10 * MINUTE_MS, most: 6 * HOUR_MS }
/** An order is looked at again after this share of its age, since most are paid at once or never. */
const BACKOFF = 1 / 10

/** Records what Base shows of an order's authorizations, and says whether it answered. */
export async function lookAtBase({ db, now }: Bureau, nodes: Nodes, asked: Order): Promise<boolean> {
  const answers = await Promise.all(
    asked.authorizations.filter(isUndecided).map(async (authorization) => {
      const outcome = await nodes.attempt(outcomeOf(nodes.base, authorization, asked.baseTreasury))
      if (outcome === null || outcome === 'undecided') return outcome
      await holdOrder(db, asked.id, async (tx, order) => {
        const { payer, nonce } = authorization
        await tx.paymentAuthorization.updateMany({
          where: { payer, nonce, state: { not: 'used' } },
          data: { state: outcome === 'void' ? 'void' : 'used' },
        })
        if (outcome !== 'void') await credit(tx, order, outcome, now())
      })
      return outcome
    }),
  )
  const hasAnswered = !answers.includes(null)
  if (!hasAnswered) await db.order.updateMany({ where: { id: asked.id }, data: { isBehind: true } })
  return hasAnswered
}

/** Null where no node answered, and undefined for an order that cannot be paid on Solana. */
type SolanaReading = ReferenceReading | null | undefined

async function lookAtSolana({ db, now }: Bureau, nodes: Nodes, asked: Order): Promise<SolanaReading> {
  if (!asked.solanaTreasury) return undefined
  const reading = await nodes.attempt(readReference(nodes, asked, asked.solanaTreasury, now()))
  if (!reading?.sent.length) return reading
  await holdOrder(db, asked.id, async (tx, held) => {
    let order = held
    for (const sent of reading.sent) order = await credit(tx, order, sent, now())
  })
  return reading
}

function nextLook(order: Order, reading: SolanaReading, now: Date): Date {
  const since = Math.max(
    order.createdAt.getTime(),
    ...order.authorizations.filter(isUndecided).map(({ receivedAt }) => receivedAt.getTime()),
  )
  const longest = asksForPayment(stateOf(order, now)) ? PAUSE_MS.payable : PAUSE_MS.most
  const pause = reading?.extent === 'more' ? 0 : Math.min((now.getTime() - since) * BACKOFF, longest)
  return new Date(now.getTime() + Math.max(pause, PAUSE_MS.least))
}

/** Asks the chains about an order and records each answer as it comes. It is safe to repeat, and to run twice at once. */
export async function lookAtOrder(bureau: Bureau, nodes: Nodes, asked: Order): Promise<void> {
  const askedAt = bureau.now()
  const [hasBaseAnswered, reading] = await Promise.all([
    lookAtBase(bureau, nodes, asked),
    lookAtSolana(bureau, nodes, asked),
  ])
  const isBehind = reading === null || !hasBaseAnswered
  const isPast = (stage: 'honoured' | 'watched'): boolean => askedAt >= deadlineOf(asked, stage)
  // One transaction that no node can serve does not keep an order open for ever.
  const hasReadAll = !reading || reading.extent === 'all' || (reading.extent === 'gap' && isPast('watched'))

  await holdOrder(bureau.db, asked.id, async (tx, order) => {
    const now = bureau.now()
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
        lookAt: isOver ? null : nextLook(order, reading, now),
      },
    })
  })
}
