import type { Account } from '@/lib/accounts/sessions'
import type { Queries } from '@/lib/db/client'
import { everProven, interestIn, loadStakes } from '@/lib/disputes/interests'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadPayers, payerAmong } from './payers'

/** Tells why a reviewer may not rule, in a sentence, or null if they may. `proven` is what `everProven` gives. */
export type Bar = (reviewer: { proven: string[]; wallets: Account['wallets'] }) => string | null

export async function loadBar(db: Queries, auditId: number, now: Date): Promise<Bar> {
  const audit = await db.audit.findUnique({
    where: { id: auditId },
    select: { dossier: { select: { subject: true } } },
  })
  const subject = audit?.dossier.subject
  const stakes = subject ? await loadStakes(db, { subject }, now) : []
  const payers = await loadPayers(db, auditId)
  return ({ proven, wallets }) => interestIn(stakes, proven, wallets) ?? payerAmong(payers, wallets)
}

export async function findBar(
  { db, now }: Bureau,
  account: Account,
  auditId: number,
): Promise<string | null> {
  const bar = await loadBar(db, auditId, now())
  return bar({ proven: await everProven(db, account.id), wallets: account.wallets })
}

/** Whether an account is a reviewer with no stake in an audit. */
export async function mayRule(bureau: Bureau, account: Account | null, auditId: number): Promise<boolean> {
  return typeof account?.reviewerName === 'string' && (await findBar(bureau, account, auditId)) === null
}
