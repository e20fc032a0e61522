import type { Database } from '@/lib/db/client'
import type { Step, WalletReport } from '@/lib/graph/report'
import { type BlockedHost, listBlockedHosts, type PaymentSummary } from '@/lib/ratings/summary'
import type { Edition } from './edition'
import { listRunCounts, type RunCounts } from './history'
import { keptForRun } from './kept'
import { type NamedWallet, nameWallet, walletNamer } from './wallet-services'

const WALLETS_SHOWN = 10

export interface NetworkView extends PaymentSummary {
  /** The wallet of the totals' `topPair`. */
  topWallet: NamedWallet | null
}

export interface TopWallet extends NamedWallet {
  coverage: number
  independent: Step
}

export interface Ecosystem {
  history: RunCounts[]
  networks: NetworkView[]
  topWallets: TopWallet[]
  blockedHosts: BlockedHost[]
}

async function viewNetwork(db: Database, edition: Edition, source: PaymentSummary): Promise<NetworkView> {
  const wallet = source.totals?.topPair?.wallet
  const topWallet = wallet ? (await walletNamer(db, edition, source.network, [wallet]))(wallet) : null
  return { ...source, topWallet }
}

async function listTopWallets(db: Database, edition: Edition): Promise<TopWallet[]> {
  const rows = await db.walletRating.findMany({
    where: { runId: edition.id, independentPayers: { gt: 0 } },
    orderBy: [{ independentPayers: 'desc' }, { network: 'asc' }, { address: 'asc' }],
    take: WALLETS_SHOWN,
  })
  return rows.map((row) => {
    const { services, coverage, funnel } = row.report as unknown as WalletReport
    return { ...nameWallet(row, services), coverage, independent: funnel.independent }
  })
}

async function survey(db: Database, edition: Edition): Promise<Ecosystem> {
  const [history, networks, topWallets, blockedHosts] = await Promise.all([
    listRunCounts(db, edition),
    Promise.all((edition.summary.payments ?? []).map((source) => viewNetwork(db, edition, source))),
    listTopWallets(db, edition),
    listBlockedHosts(db, edition),
  ])
  return { history, networks, topWallets, blockedHosts }
}

/** It reads every endpoint's rating, so it is worked out once for each run. */
export const readEcosystem = keptForRun('ecosystems', survey)
