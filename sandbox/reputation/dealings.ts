// What the bureau hears of besides calls: engagements, stops and payments.

import { type EvidenceItem, walletSigner } from '@/client'
import { HOUR_MS } from '@/lib/core/time'
import { REGULARS } from '../economy/customers'
import { evmAccount } from '../keys'
import { seededInteger } from '../seeded'
import { turnOf } from '../turns'
import { CALLERS, CONTRACTOR, SELLER, SENDERS } from './cast'
import { lastPayment } from './last-payment'
import { signerOf } from './signers'
import type { Stage, Verdict } from './stage'

/** The last three never attest, so that a visitor can. */
const ATTESTING_BUYERS = REGULARS.slice(0, -3)
/** A little longer than the bureau's month, in which a buyer has one say. */
const NIGHTS_PER_ROUND = 32
const HOURLY_RATE = 40

/** One every third night: by turns for a deliverable, and by the hour with a judgment of its value. */
export function engagement({ night, time }: Stage): { evidence: EvidenceItem[]; verdicts: Verdict[] } {
  if (night % 3 !== 1) return { evidence: [], verdicts: [] }
  const turn = Math.floor(night / 3)
  const [buyer, id, hours] = [turnOf(CALLERS, turn), `engagement-${turn}`, seededInteger(2, 9, 'hours', turn)]
  const { host: subject, capability } = CONTRACTOR
  const isHourly = turn % 2 === 0
  const evidence: EvidenceItem = {
    action: 'engagement',
    subject,
    detail: {
      engagement_id: id,
      offering_id: capability,
      caller: buyer.host,
      arrangement: isHourly ? 'time_and_materials' : 'deliverables',
      event: isHourly ? 'metered' : 'completed',
      started_at: new Date(time.getTime() - hours * HOUR_MS).toISOString(),
      ended_at: time.toISOString(),
    },
  }
  const judgment: Verdict = {
    interaction_id: id,
    subject,
    capability,
    evaluator: buyer.host,
    signer: signerOf(buyer),
    amount: String(hours * HOURLY_RATE),
    currency: 'USD',
    units: String(hours),
    ...(hours < 8 ? { outcome: 'VALUE_OK' } : { outcome: 'VALUE_POOR', note: 'Too long for one lease.' }),
  }
  return { evidence: [evidence], verdicts: isHourly ? [judgment] : [] }
}

/** The senders take turns by night, and each goes round its recipients. */
export async function stop({ night, time, clientOf }: Stage): Promise<EvidenceItem> {
  const sender = turnOf(SENDERS, night)
  const request = await clientOf(signerOf(sender)).signRequest({
    interaction_id: `flood-${night}`,
    sender: sender.host,
    recipient: turnOf(sender.recipients, Math.floor(night / SENDERS.length)),
    content: `Task 5,000 of night ${night}`,
  })
  return {
    action: 'stopped',
    subject: sender.host,
    detail: {
      ...request,
      class: 'volume',
      stage: 'admission',
      ground: 'At most 1,000 tasks a day from one sender.',
      decided_by: 'rule',
      solicited: false,
      at: time.toISOString(),
    },
  }
}

/** One buyer a night attests its last payment. */
export async function paidVerdict(stage: Stage): Promise<Verdict[]> {
  const { night } = stage
  const buyer = ATTESTING_BUYERS[(night - 2) % NIGHTS_PER_ROUND]
  if (!buyer) return []
  const signer = walletSigner(evmAccount(buyer))
  const payment = await lastPayment(stage, buyer, SELLER.host)
  if (!payment || payment.obstacle) return []
  const { host: subject, capability } = SELLER
  const outcome = seededInteger(1, 6, buyer, 'verdict', night) === 1 ? 'OK_CORRECTED' : 'OK'
  return [{ interaction_id: payment.interactionId, subject, capability, outcome, signer }]
}
