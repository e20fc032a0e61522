import { dayOf } from '@/lib/core/time'
import { holdLedger, onceKey } from '@/lib/ledger/append'
import { findEntries } from '@/lib/ledger/read'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import type { Bureau } from '../bureau'
import type { EnrolmentRecord } from '../enrolments'
import type { Verdict } from './verdict'

interface Rejection {
  verdict: Verdict
  enrolment: EnrolmentRecord
  evaluatorHash: string
  /** The refusal's code. */
  reason: string
}

/** Anyone with a domain can cause one, so a subject gets only a few a day, and none holds a word of the stranger's. */
export function recordRejection(
  bureau: Bureau,
  { verdict, enrolment, evaluatorHash, reason }: Rejection,
): Promise<void> {
  const { subject, outcome, form } = verdict
  const capability = enrolment.capabilities.includes(verdict.capability) ? verdict.capability : null
  return holdLedger(bureau.db, async ({ tx, append }) => {
    const now = bureau.now()
    const slots = Array.from({ length: LIMITS.rejectionsPerDay }, (_, nth) =>
      onceKey('rejection', subject, dayOf(now.getTime()), nth),
    )
    const today = (await findEntries(tx, slots)) as Entry<'excluded'>[]
    const once = slots[today.length]
    const isRepeat = today.some(
      ({ detail }) => detail.evaluator_anchor_hash === evaluatorHash && detail.reason === reason,
    )
    if (!once || isRepeat) return
    const detail = { evaluator_anchor_hash: evaluatorHash, reason, form, outcome }
    await append([{ action: 'excluded', subject, capability, detail, once }], now)
  })
}
