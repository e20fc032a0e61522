import { addDays } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { IS_NOT_VOIDED } from '@/lib/ledger/read'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { Desk } from '../submissions'
import { PRAISE } from './verdict'

/** The subjects of which these anchors' last word on some interaction is scored praise. */
async function praisedBy(db: Queries, anchorHashes: string[], since: Date): Promise<string[]> {
  const rows = await db.$queryRaw<{ subject: string }[]>`
    SELECT DISTINCT subject FROM (
      SELECT DISTINCT ON (subject, party, detail ->> 'interaction_id') subject, detail ->> 'outcome' AS outcome
      FROM ledger AS entry
      WHERE party = ANY (${anchorHashes}::text[]) AND action = 'attested' AND ended_at > ${since} AND ${IS_NOT_VOIDED}
      ORDER BY subject, party, detail ->> 'interaction_id', seq DESC) AS verdicts
    WHERE outcome = ANY (${PRAISE}::text[])`
  return rows.map(({ subject }) => subject)
}

/** Whether praise already leads from the subject's anchor round to the evaluator's. */
export async function closesLoop(
  { tx, pseudonyms, now }: Desk,
  subject: string,
  evaluatorHash: string,
): Promise<boolean> {
  const since = addDays(now, -POLICY.loop.days)
  const reached = new Set([pseudonyms.anchor(subject)])
  let latest = [...reached]
  for (let anchors = 2; anchors <= POLICY.loop.anchors && latest.length > 0; anchors++) {
    const praised = new Set((await praisedBy(tx, latest, since)).map(pseudonyms.anchor))
    if (praised.has(evaluatorHash)) return true
    latest = [...praised].filter((hash) => !reached.has(hash))
    for (const hash of latest) reached.add(hash)
  }
  return false
}
