// A case is public, so it shows no more of an entry than the subject's public excerpt does.
import { formatTime } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { EXCLUSIONS } from '@/lib/protocols/reputation/policy'
import { anonymise } from '@/lib/scoring/reputation/anonymise'
import { eventOf } from '@/lib/scoring/reputation/events'
import type { Fact } from './kind'

const NAMES: Record<string, string> = {
  nightly: 'Nightly result',
  call: 'Reported call',
  engagement: 'Engagement',
  payment: 'Payment',
  probed: "Reporter's probe",
  attested: 'Attestation',
  excluded: 'Excluded attestation',
  stopped: 'Stop',
}

function describeEntry({ action, detail }: Entry): string {
  return NAMES[action === 'fact' ? detail.source : action] ?? action
}

/** A condition on a row of `ledger`. Our own nights are public. Enrolling opens the rest, but for stops and rejections. */
export async function publicEntries(db: Queries, subject: string): Promise<Prisma.Sql> {
  const enrolled = await db.ledgerEntry.findFirst({
    where: { subject, action: 'enrolled' },
    select: { seq: true },
  })
  return enrolled
    ? Prisma.sql`(action IN ('fact', 'probed', 'attested', 'enrolled', 'amended', 'withdrew')
        OR (action = 'excluded' AND detail ->> 'reason' = ANY (${Object.keys(EXCLUSIONS)}::text[])))`
    : Prisma.sql`detail ->> 'source' = 'nightly'`
}

export function publicFacts(entry: Entry): Fact[] {
  const [event] = anonymise([eventOf(entry)])
  const shown: Record<string, unknown> = { ...event }
  const facts: [string, unknown][] = [
    ['Kind', describeEntry(entry)],
    ['Ended', event && 'ended_at' in event && formatTime(event.ended_at)],
    ['Capability', shown.capability],
    ['Transport', shown.transport],
    ['Outcome', shown.derived_outcome ?? shown.excluded_outcome ?? shown.outcome ?? shown.result],
    ['Excluded', shown.excluded],
  ]
  return facts.filter((fact): fact is Fact => typeof fact[1] === 'string')
}
