// The endpoint that a check is about.
import type { Protocol, Reason } from '@/lib/core/verdicts'
import { type Database, Prisma } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { MENTIONS } from '@/lib/ingest/listed'
import { choose, doubtOf } from '@/lib/policy/check/choose'
import type { EndpointFacts } from '@/lib/policy/check/facts'
import { type Candidate, type Fit, fitsOf } from '@/lib/policy/check/match'
import type { X402Observation } from '@/lib/protocols/observation'
import { serviceIdOf } from '@/lib/protocols/service-id'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import { unspell } from '@/lib/scoring/uptime'
import type { Edition } from '../edition'
import { loadHistory } from './history'

const MOST = { candidates: 2000, compared: 20 }

interface Row {
  id: number
  url: string
  href: string
  protocol: Protocol
  isListed: boolean
  reason: Reason | null
  confirmed: number
  outcomes: string
  observedAt: string | null
  seen: X402Observation | null
  isProbedAtAnother: boolean
}

type Seen = Fit & Row

/** The expression of the index `endpoints_stem_idx`: the start of a path, up to any placeholder. */
const INDEXED_STEM = Prisma.sql`(CASE WHEN protocol = 'a2a' THEN '' ELSE left(rtrim(split_part(split_part(split_part(split_part(split_part(
  substr(href, strpos(substr(href, 9), '/') + 8), '#', 1), '?', 1), '/:', 1), '/[', 1), '%7', 1), '/'), 64) END)`
const INDEXED_LENGTH = 64

/** Those whose path, up to any placeholder, begins the URL's. Searching an address is far cheaper than parsing it. */
function loadCandidates(db: Database, edition: Edition, url: URL): Promise<Candidate[]> {
  return lookUp<Candidate>(db)`
    SELECT id, protocol, href, "hasConfirmed",
      NOT is_listed AND NOT EXISTS (SELECT FROM retirements WHERE endpoint_id = near.id AND is_in_force) AS "isDropped",
      CASE WHEN protocol = 'a2a' THEN (SELECT body ->> 'endpoint' FROM observations WHERE hash = observation_hash) END AS "agentUrl"
    FROM (
      SELECT id, protocol, href, is_listed, observation_hash,
        confirmed > 0 OR (protocol = 'x402' AND observation_hash IS NOT NULL) AS "hasConfirmed"
      FROM (
        SELECT id, protocol, href FROM generate_series(0, ${Math.min(url.pathname.length, INDEXED_LENGTH)}::int) AS cut, LATERAL (
          SELECT id, protocol, href FROM endpoints
          WHERE service_id = ${serviceIdOf(url)} AND ${INDEXED_STEM} = left(${url.pathname}, cut) OFFSET 0) AS begun
        WHERE protocol = 'a2a' OR strpos(href, ${url.pathname.replace(/\/$/, '')}) > 0
          OR strpos(href, '/:') > 0 OR strpos(href, '/[') > 0 OR strpos(href, '%7') > 0 OFFSET 0) AS alike,
        substr(href, strpos(substr(href, 9), '/') + 8) AS path,
        rtrim(split_part(split_part(split_part(split_part(split_part(path, '#', 1), '?', 1), '/:', 1), '/[', 1), '%7', 1), '/') AS stem,
        starts_with(${url.pathname}, stem) AS begins,
        LATERAL (SELECT * FROM endpoint_ratings WHERE run_id = ${edition.id} AND endpoint_id = id OFFSET 0) AS rated
      WHERE protocol = 'a2a' OR begins
      ORDER BY "hasConfirmed" DESC, href = ${url.href} DESC, begins DESC, length(stem) DESC, strpos(href, '?') > 0, id
      LIMIT ${MOST.candidates}) AS near`
}

async function loadSeen(db: Database, edition: Edition, fits: Fit[]): Promise<Seen[]> {
  if (fits.length === 0) return []
  const rows = await lookUp<Row>(db)`
    SELECT id, url, href, protocol, is_listed AS "isListed", reason, confirmed, outcomes, observed_at AS "observedAt",
      body AS seen, EXISTS (
        SELECT FROM endpoints AS other WHERE other.protocol = 'x402' AND other.first_seen_at < endpoints.first_seen_at
          AND other.href = substring(endpoints.href FROM '^[a-z]+://[^/]+') || (body ->> 'probedPath')) AS "isProbedAtAnother"
    FROM endpoints JOIN endpoint_ratings ON run_id = ${edition.id} AND endpoint_id = id
      LEFT JOIN observations ON hash = observation_hash AND protocol = 'x402'
    WHERE id = ANY (${fits.map(({ id }) => id)}::int[])`
  return fits.flatMap((fit) => rows.filter(({ id }) => id === fit.id).map((row) => ({ ...fit, ...row })))
}

async function loadStanding(
  db: Database,
  id: number,
): Promise<Pick<EndpointFacts, 'retiredAt' | 'isVerified'>> {
  const [standing] = await lookUp<Pick<EndpointFacts, 'retiredAt' | 'isVerified'>>(db)`
    SELECT (SELECT retired_at FROM retirements WHERE endpoint_id = ${id} AND is_in_force) AS "retiredAt",
      EXISTS (SELECT FROM ${MENTIONS} AS mentions WHERE endpoint_id = ${id} AND verified AND is_current AND NOT is_struck) AS "isVerified"`
  return {
    retiredAt: standing?.retiredAt ? new Date(standing.retiredAt) : null,
    isVerified: standing?.isVerified ?? false,
  }
}

export async function loadEndpointFacts(
  db: Database,
  edition: Edition,
  url: URL,
  quote: PaymentOption | null,
): Promise<EndpointFacts | null> {
  const candidates = await loadCandidates(db, edition, url)
  const fits = fitsOf(url, candidates, quote !== null)
  const choice = choose(await loadSeen(db, edition, fits.slice(0, MOST.compared)), quote)
  if (!choice) return null
  const { chosen, elder, isAmbiguous } = choice
  const {
    href,
    seen,
    confirmed,
    observedAt,
    outcomes,
    distance: _,
    isProbedAtAnother: __,
    ...endpoint
  } = chosen
  const [standing, history] = await Promise.all([
    loadStanding(db, chosen.id),
    seen ? loadHistory(db, edition, chosen.id, elder?.id) : { recentTerms: [], sightings: [] },
  ])
  return {
    ...endpoint,
    ...standing,
    ...history,
    isAmbiguous,
    idsAtAddress: candidates.filter((other) => other.href === href).map(({ id }) => id),
    outcomes: unspell(outcomes),
    confirmedAt: observedAt && (seen || confirmed > 0) ? new Date(observedAt) : null,
    terms:
      seen && observedAt
        ? { at: Date.parse(observedAt), options: seen.options, listedOptions: seen.listedOptions }
        : null,
    doubt: doubtOf(href, seen),
  }
}
