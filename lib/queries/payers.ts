import type { WalletId } from '@/lib/core/paths'
import type { Database, Prisma } from '@/lib/db/client'
import type { Amounts, Exclusion } from '@/lib/graph/report'
import type { ExclusionRule } from '@/lib/graph/rules'
import type { Edition } from './edition'
import type { Slice } from './services'
import { type NamedWallet, walletNamer } from './wallet-services'

/** What one payer sent one wallet within the window, and what became of it. */
export interface Dealings {
  /** The payer's, with that wallet. Null when the payer is not visible. */
  standing: number | null
  payments: Amounts
  independent: Amounts
  exclusions: Exclusion[]
}

export interface PayerView extends Dealings {
  /** Null for the payments whose payer is not visible. */
  payer: string | null
}

export interface PurchaseView extends Dealings {
  wallet: NamedWallet
}

function dealingsOf(row: Prisma.PayerRatingGetPayload<object>): Dealings {
  return {
    standing: row.payer ? row.standing : null,
    payments: { count: row.count, volume: row.volume.toFixed(0) },
    independent: { count: row.independentCount, volume: row.independentVolume.toFixed(0) },
    exclusions: row.exclusions as unknown as Exclusion[],
  }
}

/** A wallet's payers, the largest first. With a rule, only those from whom it excluded something. */
export async function listPayers(
  db: Database,
  edition: Edition,
  { network, address, rule }: WalletId & { rule?: ExclusionRule },
  { offset, limit }: Slice,
): Promise<{ payers: PayerView[]; total: number }> {
  const where = {
    runId: edition.id,
    network,
    wallet: address,
    exclusions: rule && { array_contains: [{ rule }] },
  }
  const [rows, total] = await Promise.all([
    db.payerRating.findMany({
      where,
      orderBy: [{ volume: 'desc' }, { payer: 'asc' }],
      skip: offset,
      take: limit,
    }),
    db.payerRating.count({ where }),
  ])
  const payers = rows.map((row) => ({ payer: row.payer || null, ...dealingsOf(row) }))
  return { payers, total }
}

/** The wallets that an address paid, the largest first. */
export async function listPurchases(
  db: Database,
  edition: Edition,
  { network, address }: WalletId,
  { offset, limit }: Slice,
): Promise<{ purchases: PurchaseView[]; total: number }> {
  const where = { runId: edition.id, network, payer: address }
  const [rows, total] = await Promise.all([
    db.payerRating.findMany({
      where,
      orderBy: [{ volume: 'desc' }, { wallet: 'asc' }],
      skip: offset,
      take: limit,
    }),
    db.payerRating.count({ where }),
  ])
  const named = await walletNamer(
    db,
    edition,
    network,
    rows.map(({ wallet }) => wallet),
  )
  return { purchases: rows.map((row) => ({ wallet: named(row.wallet), ...dealingsOf(row) })), total }
}
