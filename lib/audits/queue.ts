import type { Queries } from '@/lib/db/client'
import type { AuditCause, AuditPayment, Pinned } from '@/lib/policy/audits'
import { openDossier } from './dossiers'

/** The states of a job whose report is still to come. */
export const OWED = ['queued', 'running']

export interface Owed extends Pinned {
  cause: AuditCause
  paidBy: AuditPayment | null
  orderId?: string
}

/** Within the caller's transaction, so that a payment and its job are recorded together. An order gets one job. */
export async function queueAudit(tx: Queries, owed: Owed, now: Date): Promise<void> {
  const { source, contentHash, cause, paidBy, orderId } = owed
  await tx.auditJob.createMany({
    data: {
      dossierId: await openDossier(tx, owed, paidBy),
      orderId,
      cause,
      source,
      contentHash,
      paidBy: paidBy ? { ...paidBy } : undefined,
      state: 'queued',
      heldUntil: now,
      queuedAt: now,
    },
    skipDuplicates: true,
  })
}

/** The payment that a dossier's later audits are made under: its last commission's, or the one that it inherited. */
export async function lastCommission(db: Queries, dossierId: number): Promise<AuditPayment | null> {
  const job = await db.auditJob.findFirst({
    where: { dossierId, OR: [{ state: 'done' }, { cause: 'change' }] },
    orderBy: { id: 'desc' },
  })
  return (job?.paidBy ?? null) as AuditPayment | null
}
