import { groupBy } from '@/lib/core/collections'
import { DAY_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { findVoided } from '@/lib/ledger/read'
import { isScored } from '@/lib/protocols/reputation/outcomes'
import { POLICY } from '@/lib/protocols/reputation/policy'
import { exclude } from './facts'
import type { DraftOf } from './intake'

const WINDOW_MS = POLICY.ceiling.days * DAY_MS

/** A scored fact. Those of one interaction hold one place under the ceiling between them. */
interface Slot {
  interaction: string
  endedAt: number
}

/** A batch's scored facts of one subject, capability and caller. */
type Group = DraftOf<'fact'>[]

const slotOf = ({ detail }: DraftOf<'fact'>): Slot => ({
  interaction: detail.interaction_id,
  endedAt: Date.parse(detail.ended_at),
})

/** By the index of its group, what the ledger holds near enough to matter. */
async function loadSlots(db: Queries, groups: Group[]): Promise<Map<number, Slot[]>> {
  const wanted = groups.map((facts, index) => {
    const times = facts.map((fact) => slotOf(fact).endedAt)
    return {
      index,
      subject: facts[0]?.subject,
      capability: facts[0]?.capability,
      party: facts[0]?.detail.caller_anchor_hash,
      since: new Date(Math.min(...times) - WINDOW_MS),
      until: new Date(Math.max(...times) + WINDOW_MS),
    }
  })
  // OFFSET 0 keeps this one look into the index for each group, whatever the table's statistics say.
  const rows = await db.$queryRaw<(Slot & { index: number; seq: number; subject: string })[]>`
    SELECT index, subject, held.*
    FROM json_to_recordset(${JSON.stringify(wanted)}::json)
      AS wanted (index int, subject text, capability text, party text, since timestamptz, until timestamptz),
    LATERAL (
      SELECT seq::float8, action, capability, detail->>'interaction_id' AS interaction,
        (extract(epoch FROM ended_at) * 1000)::float8 AS "endedAt"
      FROM ledger
      WHERE is_scored AND subject = wanted.subject AND party = wanted.party AND ended_at BETWEEN since AND until
      OFFSET 0) AS held
    WHERE held.action = 'fact' AND held.capability = wanted.capability`
  const voided = await findVoided(db, rows)
  return groupBy(
    rows.filter(({ seq }) => !voided.has(seq)),
    ({ index }) => index,
  )
}

function hasRoom(slots: Slot[], { interaction, endedAt }: Slot): boolean {
  const near = slots.filter((slot) => Math.abs(slot.endedAt - endedAt) <= WINDOW_MS)
  const interactions = new Set(near.map((slot) => slot.interaction))
  return interactions.has(interaction) || interactions.size < POLICY.ceiling.derived
}

/** Excludes those of these new facts that would take their caller's anchor past its ceiling. */
export async function applyCeilings(db: Queries, facts: DraftOf<'fact'>[]): Promise<void> {
  const scored = facts.filter(({ detail }) => isScored(detail.derived_outcome))
  if (scored.length === 0) return
  const groups = [
    ...groupBy(
      scored,
      ({ subject, capability, detail }) => `${subject} ${detail.caller_anchor_hash} ${capability}`,
    ).values(),
  ]
  const held = await loadSlots(db, groups)
  for (const [index, group] of groups.entries()) {
    const slots = held.get(index) ?? []
    for (const fact of group) {
      if (hasRoom(slots, slotOf(fact))) slots.push(slotOf(fact))
      else exclude(fact.detail, 'ceiling')
    }
  }
}
