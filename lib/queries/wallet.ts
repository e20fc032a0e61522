import type { WalletId } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import type { WalletReport } from '@/lib/graph/report'
import type { Evidence } from '@/lib/protocols/transfer'
import { type Window, windowOf } from './demand'
import type { Edition } from './edition'
import { closestFirst } from './wallet-services'

const TRANSFERS_SHOWN = 10

export interface WalletView extends WalletId {
  window: Window | null
  /** Null unless a service lists or quotes it. */
  report: WalletReport | null
  /** Null unless it paid a seller within the window. */
  standing: number | null
}

export interface TransferView {
  transaction: string
  index: number
  at: string
  sender: string
  amount: string
  evidence: Evidence | null
  facilitator: string | null
}

/** Null for an address that the edition knows neither as a seller's wallet nor as a payer. */
export async function findWallet(db: Database, edition: Edition, id: WalletId): Promise<WalletView | null> {
  const key = { runId: edition.id, network: id.network }
  const [seller, payer] = await Promise.all([
    db.walletRating.findUnique({ where: { runId_network_address: { ...key, address: id.address } } }),
    db.payerRating.findFirst({ where: { ...key, payer: id.address }, select: { standing: true } }),
  ])
  if (!seller && !payer) return null
  const report = seller?.report as WalletReport | undefined
  return {
    ...id,
    window: windowOf(edition, id.network),
    report: report ? { ...report, services: closestFirst(report.services) } : null,
    standing: payer?.standing ?? null,
  }
}

/** Those of the drawn payers of whom something stays independent. */
export async function listStillCounted(
  db: Database,
  edition: Edition,
  { network, address, report }: WalletView,
): Promise<string[]> {
  const drawn = report?.neighbourhood.payers.map((payer) => payer.address) ?? []
  const rows = await db.payerRating.findMany({
    where: { runId: edition.id, network, wallet: address, payer: { in: drawn }, independentCount: { gt: 0 } },
    select: { payer: true },
  })
  return rows.map(({ payer }) => payer)
}

/** The last few transfers of the window. */
export async function listLatestTransfers(
  db: Database,
  { network, address, window }: WalletView,
): Promise<TransferView[]> {
  if (!window) return []
  const rows = await db.transfer.findMany({
    where: { network, recipient: address, at: { gt: window.since, lte: window.until } },
    orderBy: [{ at: 'desc' }, { index: 'desc' }],
    take: TRANSFERS_SHOWN,
  })
  return rows.map(({ transaction, index, at, sender, amount, evidence, facilitator }) => ({
    transaction,
    index,
    at: at.toISOString(),
    sender,
    amount: amount.toFixed(0),
    evidence: evidence as Evidence | null,
    facilitator,
  }))
}
