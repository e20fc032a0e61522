// Assay holds no key of a treasury. Its operator sends each refund, and the chain is the proof.

import { groupBy } from '@/lib/core/collections'
import { AssayError } from '@/lib/core/errors'
import { usdcAsDollars } from '@/lib/core/money'
import { BASE, SOLANA } from '@/lib/core/networks'
import type { Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { readPastedTransaction } from '@/lib/policy/fields'
import { type RefundCause, refundOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { Nodes } from './nodes'
import { findOrders, holdOrder, type Order, type Payment, requireOrder, type Sent } from './records'
import { sentOnBase, sentOnSolana } from './sent'

interface Owed {
  payment: Payment
  amount: bigint
  cause: RefundCause
}

/** All that one order owes one wallet. */
interface Debt {
  orderId: string
  network: string
  payer: string
  amount: bigint
  parts: Owed[]
}

function total(amounts: { amount: bigint }[]): bigint {
  return amounts.reduce((sum, { amount }) => sum + amount, 0n)
}

/** None while its audit is under way, since a failure would add to them. */
function debtsOf(order: Order): Debt[] {
  if (order.job?.state === 'queued' || order.job?.state === 'running') return []
  const owed = order.payments.flatMap((payment) => {
    const refund = payment.refundedAt ? null : refundOf(order, payment)
    return refund ? [{ payment, ...refund }] : []
  })
  return [...groupBy(owed, ({ payment }) => payment.payer)].map(([payer, parts]) => ({
    orderId: order.id,
    network: payer.startsWith('0x') ? BASE : SOLANA,
    payer,
    amount: total(parts),
    parts,
  }))
}

export async function listDebts(db: Queries): Promise<Debt[]> {
  const isOwed = [
    { refundDue: { gt: 0 } },
    { order: { closedAt: { not: null } } },
    { order: { job: { state: 'failed' } } },
  ]
  return (await findOrders(db, { payments: { some: { refundedAt: null, OR: isOwed } } })).flatMap(debtsOf)
}

/** What a transaction sent to a debt's wallet from a treasury. */
async function returnedBy(bureau: Bureau, order: Order, debt: Debt, transaction: string): Promise<Sent[]> {
  const nodes = new Nodes(bureau)
  const sent = await nodes.attempt(
    debt.network === BASE
      ? sentOnBase(nodes, transaction, debt.payer)
      : sentOnSolana(nodes.solana, transaction, debt.payer, bureau.now()),
  )
  if (!sent) throw new AssayError('No node could show that transaction. If it is new, try again in a minute.')
  const treasuries = [order, bureau.config].flatMap((one) => [one.baseTreasury, one.solanaTreasury])
  return sent.filter(({ payer }) => treasuries.includes(payer))
}

/** Marks a payment as refunded if later money covers it. One transfer may serve several, but no cent of it twice. */
async function discharge(tx: Queries, owed: Owed, returned: Sent[], now: Date): Promise<boolean> {
  const { network, transaction, index, payer, paidAt } = owed.payment
  const refundTransaction = returned[0]?.transaction
  if (!refundTransaction) return false
  await lockName(tx, `refund ${refundTransaction}`)
  const { _sum: spent } = await tx.orderPayment.aggregate({
    where: { refundTransaction, payer },
    _sum: { refundDue: true },
  })
  const left =
    total(returned.filter((sent) => sent.paidAt >= paidAt)) - BigInt(spent.refundDue?.toFixed() ?? 0)
  if (left < owed.amount) return false
  await tx.orderPayment.updateMany({
    where: { network, transaction, index },
    data: { refundDue: String(owed.amount), refundCause: owed.cause, refundTransaction, refundedAt: now },
  })
  return true
}

/** Records the refunds that a transaction covers, one payment at a time: a debt can grow after it is listed. */
export async function recordRefund(bureau: Bureau, orderId: string, pasted: string): Promise<Owed[]> {
  const transaction = readPastedTransaction(pasted)
  if (!transaction) throw new AssayError("That is not a transaction's hash or signature.")
  const order = await requireOrder(bureau.db, orderId)
  const debts = debtsOf(order)
  if (debts.length === 0) throw new AssayError('This order has no refund waiting to be sent.')

  const returned = new Map<string, Sent[]>()
  for (const debt of debts.filter(({ network }) => (network === BASE) === transaction.startsWith('0x')))
    returned.set(debt.payer, await returnedBy(bureau, order, debt, transaction))
  const refunded = await holdOrder(bureau.db, orderId, async (tx, held) => {
    const discharged: Owed[] = []
    for (const owed of debtsOf(held).flatMap(({ parts }) => parts)) {
      if (await discharge(tx, owed, returned.get(owed.payment.payer) ?? [], bureau.now()))
        discharged.push(owed)
    }
    return discharged
  })
  if (refunded.length > 0) return refunded
  const wanted = debts.map(({ amount, payer }) => `${usdcAsDollars(String(amount))} USDC to ${payer}`)
  throw new AssayError(
    `The chain does not show that transaction sending ${wanted.join(', or ')}. It must come from the treasury, follow the payment, and not be spent on another refund.`,
  )
}
