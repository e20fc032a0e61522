import type { Queries } from '@/lib/db/client'
import { type AuditOptions, type AuditResult, auditLedger } from '@/lib/ledger/audit'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import { isWallet } from '@/lib/protocols/reputation/keys'
import { verifies } from './signatures'
import { submissionId } from './submissions'

/** The ledger's audit, with each stored submission checked as it was on arrival. */
export async function auditBureau(
  db: Queries,
  options: Omit<AuditOptions, 'judge'> = {},
): Promise<AuditResult> {
  const pseudonyms = await loadPseudonyms(db)
  const judge: AuditOptions['judge'] = async (stored) => {
    if (submissionId(pseudonyms, stored.key, stored.text) !== stored.id) return 'wrong_id'
    if (await verifies(stored)) return 'verified'
    // Only its chain can tell a smart wallet's signature from a bad one.
    return isWallet(stored.key) ? 'smart_wallet' : 'bad_signature'
  }
  return auditLedger(db, { ...options, judge })
}
