import type { WalletId } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import type { WalletReport } from '@/lib/graph/report'
import type { Evidence } from '@/lib/protocols/transfer'
import { type Window, windowOf } from './demand'
import type { Edition } from './edition'

const TRANSFERS_SHOWN = 10

export interface WalletView extends WalletId {
  window: Window | null
  /** Null unless a service lists or quotes it. */
  report: WalletReport | null
  /** Its highest with any wallet that it paid within the window. Null if it paid none. */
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
  const [
    seller,
    {
      _max: { standing },
    },
  ] = await Promise.all([
    db.walletRating.findUnique({ where: { runId_network_address: { ...key, address: id.address } } }),
    db.payerRating.aggregate({ where: { ...key, payer: id.address }, _max: { standing: true } }),
  ])
  if (!seller && standing === null) return null
  return {
    ...id,
    window: windowOf(edition, id.network),
    report: (seller?.report as WalletReport | undefined) ?? null,
    standing,
  }
}

/** The independent volume of each payer that is drawn. */
export async function readDrawnVolumes(
  db: Database,
  edition: Edition,
  { network, address, report }: WalletView,
): Promise<Map<string, bigint>> {
  const drawn = report?.neighbourhood.payers.map((payer) => payer.address) ?? []
  const rows = await db.payerRating.findMany({
    where: { runId: edition.id, network, wallet: address, payer: { in: drawn } },
    select: { payer: true, independentVolume: true },
  })
  return new Map(rows.map(({ payer, independentVolume }) => [payer, BigInt(independentVolume.toFixed(0))]))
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

/** The URL of each endpoint whose price one of its amounts fits. */
export async function readMatchedUrls(db: Database, { report }: WalletView): Promise<Map<number, string>> {
  const ids = report?.prices.flatMap(({ endpoints }) => endpoints.map(({ id }) => id)) ?? []
  const rows = await db.endpoint.findMany({ where: { id: { in: ids } }, select: { id: true, url: true } })
  return new Map(rows.map(({ id, url }) => [id, url]))
}
