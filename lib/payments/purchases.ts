import type { Run } from '@/lib/core/run'
import { Prisma, type Queries } from '@/lib/db/client'
import type { PayerStanding } from '@/lib/graph/payer-standings'
import type { ExclusionRule } from '@/lib/graph/rules'
import { fitsPriceOf, isCredited } from '@/lib/graph/ties'
import { loadQuotedWallets, type PaymentNetwork } from './market'
import type { Tip } from './scanner'
import { IS_PURCHASE } from './transfers'

const PURCHASES_READ = 20

export interface Payer {
  network: PaymentNetwork
  address: string
}

interface Payment {
  transaction: string
  recipient: string
  amount: bigint
  /** In milliseconds. */
  at: number
}

/** A verified payment to a wallet that a service has quoted, and what the latest published run made of it. */
export interface Purchase extends Payment {
  isCredited: boolean
  fitsPrice: boolean
  /** Null if that run did not screen it. */
  screening: (Omit<PayerStanding, 'payer'> & { runId: number }) | null
}

async function selectPayments(
  db: Queries,
  service: string,
  { network, address }: Payer,
  transaction?: string,
): Promise<Payment[]> {
  const rows = await db.$queryRaw<(Omit<Payment, 'amount'> & { amount: string })[]>`
    SELECT transaction, recipient, amount::text, (extract(epoch FROM at) * 1000)::float8 AS at FROM transfers
    WHERE network = ${network} AND ${IS_PURCHASE} AND payer = ${address} AND (sender = ${address} OR payer <> sender)
      ${transaction === undefined ? Prisma.empty : Prisma.sql`AND transaction = ${transaction}`}
      AND recipient IN (
        SELECT wallet FROM quotes JOIN endpoints ON endpoints.id = endpoint_id
        WHERE network = ${network} AND service_id = ${service})
    ORDER BY position DESC, index DESC LIMIT ${PURCHASES_READ}`
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }))
}

/** The latest published run, and the time up to which it read a network. */
async function latestScreening(db: Queries, network: string): Promise<(Run & { until: number }) | null> {
  const run = await db.run.findFirst({
    where: { publishedAt: { not: null } },
    orderBy: { id: 'desc' },
    select: { id: true, asOf: true, scans: { where: { network }, select: { tip: true } } },
  })
  // A run that reached no node has still screened what the earlier ones stored.
  return run && { ...run, until: (run.scans[0]?.tip as Tip | null | undefined)?.at ?? run.asOf.getTime() }
}

/** A wallet's latest payments to a service, newest first, or those of one transaction. */
export async function loadPurchases(
  db: Queries,
  service: string,
  payer: Payer,
  transaction?: string,
): Promise<Purchase[]> {
  const { network, address } = payer
  const payments = await selectPayments(db, service, payer, transaction)
  const run = payments.length > 0 && (await latestScreening(db, network))
  if (!run) return []
  const recipients = [...new Set(payments.map(({ recipient }) => recipient))]
  const wallets = await loadQuotedWallets(db, network, recipients, run.asOf)
  const standings = await db.payerStanding.findMany({
    where: { runId: run.id, network, payer: address, wallet: { in: recipients } },
  })
  return payments.map((payment) => {
    const wallet = wallets.get(payment.recipient)
    const row = standings.find((one) => one.wallet === payment.recipient && payment.at <= run.until)
    return {
      ...payment,
      isCredited: isCredited(wallet?.ties.get(service)),
      fitsPrice: wallet !== undefined && fitsPriceOf(service, wallet, payment),
      screening: row
        ? {
            ...row,
            volume: BigInt(row.volume.toFixed()),
            independentVolume: BigInt(row.independentVolume.toFixed()),
            rule: row.rule as ExclusionRule | null,
          }
        : null,
    }
  })
}
