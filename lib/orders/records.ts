import { randomBytes } from 'node:crypto'
import { Refusal } from '@/lib/core/errors'
import type { Database, Prisma, Queries } from '@/lib/db/client'
import type { AuditScope, AuditSource, JobState } from '@/lib/policy/audits'
import { ORDER_DAYS, type RefundCause, type Share } from '@/lib/policy/orders'

type Row = Prisma.OrderGetPayload<object>
type PaymentRow = Prisma.OrderPaymentGetPayload<object>

export type Authorization = Prisma.PaymentAuthorizationGetPayload<object>
export type Payment = Omit<PaymentRow, keyof Share> & Share

export interface Order extends Omit<Row, 'source' | 'scope' | 'price'> {
  source: AuditSource
  scope: AuditScope
  price: bigint
  authorizations: Authorization[]
  payments: Payment[]
  job: { state: JobState; auditId: number | null; problem: string | null } | null
}

/** USDC that a chain shows was sent. `index` tells it from others in its transaction. */
export interface Sent {
  network: string
  transaction: string
  index: number
  payer: string
  amount: bigint
  paidAt: Date
}

export function newOrderId(): string {
  return randomBytes(16).toString('hex')
}

function paymentOf(row: PaymentRow): Payment {
  return {
    ...row,
    amount: BigInt(row.amount.toFixed()),
    refundDue: BigInt(row.refundDue.toFixed()),
    refundCause: row.refundCause as RefundCause | null,
  }
}

/** One table after another: `include` would ask for them at once, which pg deprecates within a transaction. */
async function withParts(db: Queries, row: Row): Promise<Order> {
  const where = { orderId: row.id }
  const authorizations = await db.paymentAuthorization.findMany({ where })
  const payments = await db.orderPayment.findMany({
    where,
    orderBy: [{ paidAt: 'asc' }, { transaction: 'asc' }, { index: 'asc' }],
  })
  const job = await db.auditJob.findUnique({ where, select: { state: true, auditId: true, problem: true } })
  return {
    ...row,
    source: row.source as unknown as AuditSource,
    scope: row.scope as unknown as AuditScope,
    price: BigInt(row.price.toFixed()),
    authorizations,
    payments: payments.map(paymentOf),
    job: job && { ...job, state: job.state as JobState },
  }
}

export async function findOrders(db: Queries, where: Prisma.OrderWhereInput): Promise<Order[]> {
  const rows = await db.order.findMany({ where, orderBy: { createdAt: 'asc' } })
  return Promise.all(rows.map((row) => withParts(db, row)))
}

/** Gives the order as it stands, and keeps every other writer from it until the work has been committed. */
export function holdOrder<Result>(
  db: Database,
  id: string,
  work: (tx: Queries, order: Order) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    const isId = /^[\da-f]{32}$/.test(id)
    if (isId) await tx.$executeRaw`SELECT FROM orders WHERE id = ${id} FOR NO KEY UPDATE`
    const [order] = isId ? await findOrders(tx, { id }) : []
    if (order) return work(tx, order)
    const why = `One that is never paid is forgotten after ${ORDER_DAYS.watched} days.`
    throw new Refusal(404, 'no_such_order', `There is no such order. ${why}`)
  })
}

/** Under its lock, since its rows are read one table at a time and a payment changes several. */
export function requireOrder(db: Database, id: string): Promise<Order> {
  return holdOrder(db, id, async (_, order) => order)
}

/** Whether the chain may yet show its use. */
export function isUndecided({ state }: Authorization): boolean {
  return state === 'held' || state === 'pending'
}
