// Assay holds no key of a treasury. Its operator sends each refund, and the chain is the proof.
import { groupBy } from '@/lib/core/collections'
import { AssayError } from '@/lib/core/errors'
import { usdcAsDollars } from '@/lib/core/money'
import { BASE, SOLANA } from '@/lib/core/networks'
import type { Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { readPastedTransaction } from '@/lib/policy/fields'
import { type RefundCause, refundOf } from '@/lib/policy/orders'
import { readTransfer } from '@/lib/protocols/evm/usdc-logs'
import type { Bureau } from '@/lib/reputation/bureau'
import { logsOf } from './base'
import { Nodes } from './nodes'
import { findOrders, holdOrder, type Order, type Payment, requireOrder, type Sent } from './records'
import { sentOnSolana } from './solana-pay'

/** All that one order owes one wallet. */
export interface Debt {
  orderId: string
  network: string
  payer: string
  amount: bigint
  parts: { payment: Payment; amount: bigint; cause: RefundCause }[]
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

async function sentOnBase({ base }: Nodes, transaction: string, recipient: string): Promise<Sent[]> {
  const transfers = (await logsOf(base, transaction))
    .flatMap((log) => readTransfer(log) ?? [])
    .filter((transfer) => transfer.recipient === recipient)
  return Promise.all(
    transfers.map(async ({ index, sender, amount, position }) => {
      const paidAt = new Date((await base.block(position)).at)
      return { network: BASE, transaction, index, payer: sender, amount, paidAt }
    }),
  )
}

/** What a transaction sent to a debt's wallet from a treasury, after the payments that it is to return. */
async function returnedBy(
  bureau: Bureau,
  nodes: Nodes,
  order: Order,
  debt: Debt,
  transaction: string,
): Promise<bigint> {
  const sent = await nodes.attempt(
    debt.network === BASE
      ? sentOnBase(nodes, transaction, debt.payer)
      : sentOnSolana(nodes.solana, transaction, debt.payer, bureau.now()),
  )
  if (!sent) throw new AssayError('No node could show that transaction. If it is new, try again in a minute.')
  const treasuries = [order, bureau.config].flatMap((one) => [one.baseTreasury, one.solanaTreasury])
  return total(
    sent.filter(
      ({ payer, paidAt }) =>
        treasuries.includes(payer) && debt.parts.every(({ payment }) => payment.paidAt <= paidAt),
    ),
  )
}

/** Marks a debt as paid if the money covers it. One transfer may serve several orders, but no cent of it twice. */
async function discharge(
  tx: Queries,
  debt: Debt,
  refundTransaction: string,
  returned: bigint,
  now: Date,
): Promise<boolean> {
  await lockName(tx, `refund ${refundTransaction}`)
  const { _sum: spoken } = await tx.orderPayment.aggregate({
    where: { refundTransaction, payer: debt.payer },
    _sum: { refundDue: true },
  })
  if (returned - BigInt(spoken.refundDue?.toFixed() ?? 0) < debt.amount) return false
  for (const { payment, amount, cause } of debt.parts) {
    const { network, transaction, index } = payment
    await tx.orderPayment.updateMany({
      where: { network, transaction, index },
      data: { refundDue: String(amount), refundCause: cause, refundTransaction, refundedAt: now },
    })
  }
  return true
}

/** Records the debts of an order that a transaction pays in full, and gives them. */
export async function recordRefund(bureau: Bureau, orderId: string, pasted: string): Promise<Debt[]> {
  const transaction = readPastedTransaction(pasted)
  if (!transaction) throw new AssayError("That is not a transaction's hash or signature.")
  const order = await requireOrder(bureau.db, orderId)
  const debts = debtsOf(order)
  if (debts.length === 0) throw new AssayError('This order has no refund waiting to be sent.')

  const [nodes, returned] = [new Nodes(bureau), new Map<string, bigint>()]
  for (const debt of debts.filter(({ network }) => (network === BASE) === transaction.startsWith('0x')))
    returned.set(debt.payer, await returnedBy(bureau, nodes, order, debt, transaction))
  const paid = await holdOrder(bureau.db, orderId, async (tx, held) => {
    const discharged: Debt[] = []
    for (const debt of debtsOf(held)) {
      if (await discharge(tx, debt, transaction, returned.get(debt.payer) ?? 0n, bureau.now()))
        discharged.push(debt)
    }
    return discharged
  })
  if (paid.length > 0) return paid
  const owed = debts
    .map(({ amount, payer }) => `${usdcAsDollars(String(amount))} USDC to ${payer}`)
    .join(', or ')
  throw new AssayError(
    `The chain does not show that transaction sending ${owed}. It must come from the treasury, follow the payment, and not be spent on another refund.`,
  )
}
