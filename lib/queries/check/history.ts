// What an endpoint has quoted, and when.
import { flatMapped } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import type { EndpointFacts, Sighting, Terms } from '@/lib/policy/check/facts'
import { sightingsOf } from '@/lib/policy/check/wallets'
import type { Edition } from '../edition'
import { loadRunTimes } from '../run-times'

const MOST = { probes: 60, sightings: 100 }

/** `quotes` has only USDC on Base and Solana, and cannot show that a wallet went and came back. */
async function loadRecentTerms(db: Database, edition: Edition, id: number): Promise<Terms[]> {
  const [times, distinct] = await Promise.all([
    loadRunTimes(db, edition),
    lookUp<Omit<Terms, 'at'> & { runs: number[] }>(db)`
      SELECT runs, body -> 'options' AS options, body -> 'listedOptions' AS "listedOptions"
      FROM (
        SELECT observation_hash, array_agg(run_id) AS runs FROM (
          SELECT run_id, reason, observation_hash FROM probes WHERE endpoint_id = ${id} AND run_id <= ${edition.id}
          ORDER BY run_id DESC LIMIT ${MOST.probes}) AS latest
        WHERE reason = 'ok' GROUP BY observation_hash) AS seen,
      LATERAL (SELECT body FROM observations WHERE hash = observation_hash OFFSET 0) AS observed`,
  ])
  return flatMapped(distinct, ({ runs, options, listedOptions }) =>
    runs.map((run) => ({ at: times.get(run)?.at ?? 0, options, listedOptions })),
  ).sort((one, other) => other.at - one.at)
}

/** A run adds its quotes before it is published, and those must not show yet. */
function loadSightings(db: Database, { asOf }: Edition, id: number): Promise<Sighting[]> {
  return lookUp<Sighting>(db)`
    SELECT network, wallet AS "payTo", (extract(epoch FROM min(first_at)) * 1000)::float8 AS "firstAt",
      (extract(epoch FROM max(CASE WHEN last_at <= ${asOf} THEN last_at ELSE first_at END)) * 1000)::float8 AS "lastAt"
    FROM quotes WHERE endpoint_id = ${id} AND first_at <= ${asOf}
    GROUP BY 1, 2 ORDER BY max(last_at) DESC LIMIT ${MOST.sightings}`
}

type History = Pick<EndpointFacts, 'recentTerms' | 'sightings'>

/**
 * A route that is listed again under another spelling keeps its past. Otherwise a thief could list a swapped wallet
 * into a clean record, and a stranger could make an old one look new. One that has itself changed wallet needs no other.
 */
export async function loadHistory(
  db: Database,
  edition: Edition,
  id: number,
  elderId?: number,
): Promise<History> {
  const [recentTerms, sightings] = await Promise.all([
    loadRecentTerms(db, edition, id),
    loadSightings(db, edition, id),
  ])
  const own = { recentTerms, sightings }
  const hasChanged = new Set(sightingsOf(own).map(({ firstAt }) => firstAt)).size > 1
  if (elderId === undefined || hasChanged) return own
  return { recentTerms, sightings: [...sightings, ...sightingsOf(await loadHistory(db, edition, elderId))] }
}
