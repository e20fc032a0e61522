import type { Account } from '@/lib/accounts/sessions'
import type { Queries } from '@/lib/db/client'
import { everProven, interestIn, loadStakes } from '@/lib/disputes/interests'
import type { Bureau } from '@/lib/reputation/bureau'
import { findReport, type StoredReport } from '../stored'
import { loadPayers, payerAmong } from './payers'

/** Tells why a reviewer may not rule, in a sentence, or null if they may. `proven` is what `everProven` gives. */
type Bar = (reviewer: { proven: string[]; wallets: Account['wallets'] }) => string | null

export async function loadBar(db: Queries, audit: StoredReport, now: Date): Promise<Bar> {
  const { subject } = audit
  const [stakes, payers] = await Promise.all([
    subject ? loadStakes(db, { subject }, now) : [],
    loadPayers(db, audit),
  ])
  return ({ proven, wallets }) => interestIn(stakes, proven, wallets) ?? payerAmong(payers, wallets)
}

export async function findBar(
  { db, now }: Bureau,
  account: Account,
  audit: StoredReport,
): Promise<string | null> {
  const bar = await loadBar(db, audit, now())
  return bar({ proven: await everProven(db, account.id), wallets: account.wallets })
}

/** Whether an account is a reviewer with no stake in an audit. */
export async function mayRule(bureau: Bureau, account: Account | null, auditId: number): Promise<boolean> {
  if (!account?.reviewerName) return false
  const audit = await findReport(bureau.db, auditId)
  return audit !== null && (await findBar(bureau, account, audit)) === null
}
