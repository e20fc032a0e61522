import type { Database } from '@/lib/db/client'
import { readEnrolmentEntries } from '@/lib/ledger/read'

export const ENROLMENT_ACTS = ['enrolled', 'rejoined', 'amended', 'withdrew'] as const

export interface EnrolmentStep {
  seq: number
  at: string
  act: (typeof ENROLMENT_ACTS)[number]
  key: string
  /** It differs from the key of the act before. */
  isNewKey: boolean
  /** These four are null for a withdrawal. */
  keySource: string | null
  capabilities: string[] | null
  promises: string[] | null
  competitors: string[] | null
  /** Of a withdrawal. */
  effectiveAt: string | null
}

/** Oldest first. Nothing ever leaves it. */
export async function listEnrolmentHistory(db: Database, subject: string): Promise<EnrolmentStep[]> {
  const entries = (await readEnrolmentEntries(db, [subject])).get(subject) ?? []
  return entries.map((entry, index) => {
    const declared = entry.action === 'withdrew' ? null : entry.detail
    return {
      seq: entry.seq,
      at: entry.at,
      act: entry.action === 'enrolled' && index > 0 ? 'rejoined' : entry.action,
      key: entry.detail.key,
      isNewKey: index > 0 && entry.detail.key !== entries[index - 1]?.detail.key,
      keySource: declared?.key_source ?? null,
      capabilities: declared?.capabilities ?? null,
      promises: declared?.promises.map(({ id }) => id) ?? null,
      competitors: declared?.competitors ?? null,
      effectiveAt: entry.action === 'withdrew' ? entry.detail.effective_at : null,
    }
  })
}
