import { normalAddress } from '@/lib/core/networks'
import type { Queries } from '@/lib/db/client'
import type { AuditPayment } from '@/lib/policy/audits'
import type { StoredReport } from '../stored'

/** The addresses that paid for an audit, or for another of its dossier, since a ruling holds for them all. */
export async function loadPayers(db: Queries, { dossierId, report }: StoredReport): Promise<string[]> {
  const jobs = await db.auditJob.findMany({
    where: { dossierId, orderId: { not: null } },
    select: { paidBy: true },
  })
  const payments = [report.paidBy, ...jobs.map(({ paidBy }) => paidBy as AuditPayment | null)]
  return payments.flatMap((payment) => (payment ? normalAddress(payment.payer) : []))
}

/** Which of someone's wallets paid, in a sentence. Null if none did. */
export function payerAmong(payers: string[], held: { address: string }[]): string | null {
  const own = held.find(({ address }) => payers.includes(address))
  return own ? `Your wallet ${own.address} paid for an audit of it.` : null
}
