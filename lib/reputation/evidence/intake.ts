import type { Draft } from '@/lib/ledger/append'
import type { Action } from '@/lib/protocols/reputation/entries'
import type { EnrolmentRecord } from '../enrolments'
import type { Desk } from '../submissions'

/** What a batch's items are judged by, while the ledger is held. */
export interface Intake extends Desk {
  reporter: string
  reporterAnchor: string
  /** Of any subject or caller that the batch names. */
  enrolmentOf(serviceId: string): EnrolmentRecord
}

export type DraftOf<Of extends Action> = Extract<Draft, { action: Of }>
