import type { Slice } from '@/lib/core/collections'
import type { WalletId } from '@/lib/core/paths'
import type { Database, Prisma } from '@/lib/db/client'
import type { Amounts, Exclusion } from '@/lib/graph/report'
import type { ExclusionRule } from '@/lib/graph/rules'
import { isCredited } from '@/lib/graph/ties'
import { type Asked, loadProceedings, type Proceedings } from '@/lib/replies/proceedings'
import type { Edition } from './edition'
import { loadWalletServices, type NamedWallet, walletNamer } from './wallet-services'

export interface ExclusionView extends Exclusion {
  /** Null when the payer is not visible. */
  proceedings: Proceedings | null
}

/** What one payer sent one wallet within the window, and what became of it. */
export interface Dealings {
  /** The payer's, with that wallet. Null when the payer is not visible. */
  standing: number | null
  payments: Amounts
  independent: Amounts
  exclusions: ExclusionView[]
}

export interface PayerView extends Dealings {
  /** Null for the payments whose payer is not visible. */
  payer: string | null
}

export interface PurchaseView extends Dealings {
  wallet: NamedWallet
}

type Row = Prisma.PayerRatingGetPayload<object>

function exclusionsOf(row: Row): Exclusion[] {
  return row.exclusions as unknown as Exclusion[]
}

/** Reads what was said of these rows' exclusions, and gives a function that presents any of the rows. */
async function dealingsReader(
  db: Database,
  edition: Edition,
  network: string,
  rows: Row[],
): Promise<(row: Row) => Dealings> {
  const excluded = rows.filter((row) => row.payer && exclusionsOf(row).length > 0)
  const services = await loadWalletServices(
    db,
    edition,
    network,
    excluded.map(({ wallet }) => wallet),
  )
  const asked = ({ wallet, payer }: Row, { rule }: Exclusion): Asked => ({
    // Only those that the wallet is credited to can answer for it.
    subjects: (services.get(wallet) ?? []).flatMap(({ id, tie }) => (isCredited(tie) ? [id] : [])),
    target: { kind: 'exclusion', network, wallet, payer, rule },
  })
  const proceedingsOf = await loadProceedings(
    db,
    excluded.flatMap((row) => exclusionsOf(row).map((exclusion) => asked(row, exclusion))),
  )
  return (row) => ({
    standing: row.payer ? row.standing : null,
    payments: { count: row.count, volume: row.volume.toFixed(0) },
    independent: { count: row.independentCount, volume: row.independentVolume.toFixed(0) },
    exclusions: exclusionsOf(row).map((exclusion) => ({
      ...exclusion,
      proceedings: row.payer ? proceedingsOf(asked(row, exclusion)) : null,
    })),
  })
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
  const dealingsOf = await dealingsReader(db, edition, network, rows)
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
  const dealingsOf = await dealingsReader(db, edition, network, rows)
  return { purchases: rows.map((row) => ({ wallet: named(row.wallet), ...dealingsOf(row) })), total }
}
