// What is named here is stored and published: add, but never rename or remove.
import type { DataError } from '@/lib/protocols/reputation/policy'
import type { Severity } from './severities'
import type { TargetOf } from './targets'

export const CASE_KINDS = ['dispute', 'complaint'] as const
export type CaseKind = (typeof CASE_KINDS)[number]

export const CASE_STATES = ['open', 'appealed', 'upheld', 'rejected', 'withdrawn'] as const
export type CaseState = (typeof CASE_STATES)[number]

export const CASE_DAYS = { toRule: 7, toAppeal: 14 } as const

/** Faults of these severities get a reviewer's pass, whether or not anyone disputes them. */
export const REVIEWED_SEVERITIES: Severity[] = ['high', 'critical']

/** What upholding a case changes. */
export type Remedy =
  /** The probe is not counted. It never becomes a success. */
  | TargetOf<'probe'>
  /** What the rule took from this payer's payments after `after` and up to `until`, ISO times, counts as independent. */
  | (TargetOf<'exclusion'> & { after?: string; until: string })
  /** The service takes this category, or none. */
  | (TargetOf<'category'> & { category: string | null })
  /** The listing no longer speaks of this service. */
  | TargetOf<'listing'>
  /** The ledger voids the entry. */
  | (TargetOf<'ledger'> & { reason: DataError })
  /** The finding is dismissed, in every version of its dossier. */
  | (TargetOf<'finding'> & { dossierId: number })
  /** The complaint stands on the service's record. */
  | TargetOf<'payment'>

export type RemedyOf<Kind extends Remedy['kind']> = Extract<Remedy, { kind: Kind }>
