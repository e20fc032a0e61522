import { addDays } from '@/lib/core/time'
import type { Draft } from '@/lib/ledger/append'
import { IS_NOT_VOIDED } from '@/lib/ledger/read'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { DraftOf, Intake } from './intake'

/** A stop, as far as it bears on another agent's refusal of its sender. */
interface Stopped {
  party: string
  /** The request, where a screener held it and it may since have reached the agent. Null where it was turned away. */
  held: string | null
}

const requestOf = (id: string, recipientHash: string): string => `${recipientHash} ${id}`

function bearingOf({ detail }: DraftOf<'stopped'>): Stopped[] {
  const { sender_anchor_hash: party, recipient_anchor_hash: recipient, resolution = 'blocked' } = detail
  if (resolution !== 'blocked') return [{ party, held: requestOf(detail.interaction_id, recipient) }]
  return detail.solicited || recipient === party ? [] : [{ party, held: null }]
}

/** The same, for these callers' stops in the ledger. */
function loadStopped({ tx, now }: Intake, parties: string[], requests: string[]): Promise<Stopped[]> {
  return tx.$queryRaw`
    SELECT DISTINCT party, held FROM (
      SELECT party, seq, subject, detail,
        CASE WHEN detail->>'resolution' <> 'blocked'
          THEN (detail->>'recipient_anchor_hash') || ' ' || (detail->>'interaction_id') END AS held
      FROM ledger
      WHERE party = ANY (${parties}::text[]) AND action = 'stopped' AND ended_at > ${addDays(now, -POLICY.recordDays)}
    ) AS entry
    WHERE (held = ANY (${requests}::text[])
        OR (held IS NULL AND detail->>'solicited' = 'false' AND detail->>'recipient_anchor_hash' <> party))
      AND ${IS_NOT_VOIDED}`
}

/** Marks the new refusals whose request a screener held, or whose sender a gate has lately turned away. */
export async function corroborate(intake: Intake, drafts: Draft[]): Promise<void> {
  const refusals = drafts.flatMap(({ action, subject, detail }) => {
    if (action !== 'fact' || detail.corroborated !== false) return []
    const request = requestOf(detail.interaction_id, intake.pseudonyms.anchor(subject))
    return { detail, party: detail.caller_anchor_hash ?? '', request }
  })
  if (refusals.length === 0) return
  const stops = [
    ...(await loadStopped(
      intake,
      refusals.map(({ party }) => party),
      refusals.map(({ request }) => request),
    )),
    ...drafts.flatMap((draft) => (draft.action === 'stopped' ? bearingOf(draft) : [])),
  ]
  for (const { detail, party, request } of refusals)
    detail.corroborated = stops.some((stop) => stop.party === party && (stop.held ?? request) === request)
}
