import { addDays } from '@/lib/core/time'
import { type Database, Prisma } from '@/lib/db/client'
import { listDebts } from '@/lib/orders/refunds'

/** A night can queue a delivery for every service, so counting stops here. */
const MOST_COUNTED = 1000
const CASE_WARNING_DAYS = 2

export interface Tally {
  count: number
  /** Whether there are more than were counted. */
  isMore: boolean
  /** The earliest of their times. */
  first: Date | null
}

export interface Queues {
  audits: Tally
  failedAudits: Tally
  webhooks: Tally
  cases: Tally
  /** Those due within `caseWarningDays`, or overdue. */
  urgentCases: Tally
  caseWarningDays: number
  /** The amount is in millionths of a USDC. */
  refunds: { count: number; amount: string }
}

/** Of a query that gives one time for each row, named `at`. */
async function tally(db: Database, times: Prisma.Sql): Promise<Tally> {
  const [{ count, first } = { count: 0, first: null }] = await db.$queryRaw<Omit<Tally, 'isMore'>[]>`
    SELECT count(*)::int, min(at) AS first FROM (${times} ORDER BY at LIMIT ${MOST_COUNTED + 1}) AS times`
  return { count: Math.min(count, MOST_COUNTED), isMore: count > MOST_COUNTED, first }
}

export async function loadQueues(db: Database, now: Date): Promise<Queues> {
  const jobs = Prisma.sql`SELECT queued_at AS at FROM audit_jobs`
  const waiting = Prisma.sql`SELECT due_at AS at FROM cases WHERE is_waiting`
  const [audits, failedAudits, webhooks, cases, urgentCases, debts] = await Promise.all([
    tally(db, Prisma.sql`${jobs} WHERE state IN ('queued', 'running')`),
    tally(db, Prisma.sql`${jobs} WHERE state = 'failed' AND queued_at > ${addDays(now, -7)}`),
    tally(db, Prisma.sql`SELECT due_at AS at FROM webhook_deliveries WHERE state = 'pending'`),
    tally(db, waiting),
    tally(db, Prisma.sql`${waiting} AND due_at < ${addDays(now, CASE_WARNING_DAYS)}`),
    listDebts(db),
  ])
  const amount = String(debts.reduce((sum, debt) => sum + debt.amount, 0n))
  const refunds = { count: debts.length, amount }
  return { audits, failedAudits, webhooks, cases, urgentCases, caseWarningDays: CASE_WARNING_DAYS, refunds }
}
