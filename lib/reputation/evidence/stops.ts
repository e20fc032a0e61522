import { type Draft, onceKey } from '@/lib/ledger/append'
import { findEntries } from '@/lib/ledger/read'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import type { StopDetail } from '@/lib/protocols/reputation/entries'
import { draftFact } from './facts'
import type { DraftOf, Intake } from './intake'
import { type Item, utc } from './items'

type Request = Pick<StopDetail, 'interaction_id' | 'recipient_anchor_hash' | 'envelope_digest' | 'sent_at'>

/**
 * A gate's stop is recorded once, and a screening hold once for each of its resolutions.
 * The sender chooses a request's id, and could give all of them the same.
 */
function stopKey(sender: string, request: Request, resolution?: StopDetail['resolution']): string {
  const { interaction_id, recipient_anchor_hash, envelope_digest, sent_at } = request
  return onceKey(
    'stop',
    sender,
    interaction_id,
    recipient_anchor_hash,
    envelope_digest,
    sent_at,
    resolution ?? 'gate',
  )
}

/** With no ground it is no stop: the recipient refused, and did not say why. */
export function draftStop(
  { subject: sender, detail: given }: Item<'stopped'>,
  intake: Intake,
): DraftOf<'stopped' | 'fact'> {
  const { interaction_id, recipient, ground, screening_provider, at } = given
  if (!ground?.trim()) {
    return draftFact(
      { subject: recipient, capability: null, interaction_id, caller: sender, started_at: at, ended_at: at },
      { source: 'call', derived_outcome: 'REFUSED_UNSTATED' },
      intake,
    )
  }
  const resolution = given.class === 'screening' ? given.resolution : undefined
  const detail: StopDetail = {
    submission: intake.submission,
    interaction_id,
    reporter: intake.reporter,
    class: given.class,
    stage: given.stage,
    ground_digest: textDigest(ground),
    decided_by: given.decided_by,
    ...(resolution && { resolution }),
    sender_anchor_hash: intake.pseudonyms.anchor(sender),
    recipient_anchor_hash: intake.pseudonyms.anchor(recipient),
    solicited: given.solicited,
    envelope_digest: given.envelope_digest,
    sent_at: utc(given.sent_at),
    sender_signature: given.sender_signature,
    ...(screening_provider && { screening_provider }),
    at: utc(at),
  }
  return {
    action: 'stopped',
    subject: sender,
    capability: null,
    detail,
    once: stopKey(sender, detail, resolution),
  }
}

/** A request's last entry is the one that counts, so news of a hold must not follow the news of its end. */
export async function findOutdatedHolds({ tx }: Intake, drafts: Draft[]): Promise<Set<Draft>> {
  const outdated = new Set<Draft>()
  for (const [index, draft] of drafts.entries()) {
    if (draft.action !== 'stopped' || draft.detail.resolution !== 'open') continue
    const ends = (['blocked', 'released'] as const).map((end) => stopKey(draft.subject, draft.detail, end))
    const endsEarlier = drafts.slice(0, index).some(({ once }) => ends.includes(once))
    if (endsEarlier || (await findEntries(tx, ends)).length > 0) outdated.add(draft)
  }
  return outdated
}
