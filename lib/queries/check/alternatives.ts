// Alternatives that each have an endpoint that passes the same check.
import type { Protocol } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import type { AlternativeBasis } from '@/lib/policy/check/answer'
import { type Facts, isOnNetwork, isWithinPrice } from '@/lib/policy/check/facts'
import type { CheckInput } from '@/lib/policy/check/input'
import { judge } from '@/lib/policy/check/rules'
import { serviceIdOf } from '@/lib/protocols/service-id'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import { TIERS } from '@/lib/scoring/rules'
import { findAlternatives } from '../alternatives'
import type { Edition } from '../edition'
import type { TableRow } from '../run-table'
import { loadFacts } from './facts'

const MOST = { candidates: 20, routes: 25, checked: 6, shown: 3 }

interface Route {
  href: string
  uptime: number
  options: PaymentOption[] | null
}

/** The steadiest `count` among a few of a service's endpoints that confirmed in the latest run. */
function loadRoutes(
  db: Database,
  edition: Edition,
  id: string,
  count: number,
  protocol?: Protocol,
): Promise<Route[]> {
  return lookUp<Route>(db)`
    SELECT href, uptime, (SELECT body -> 'options' FROM observations WHERE hash = observation_hash AND protocol = 'x402') AS options
    FROM (
      SELECT href, protocol, confirmed::float8 / counted AS uptime, observation_hash
      FROM endpoint_ratings, LATERAL (SELECT href, protocol FROM endpoints WHERE id = endpoint_id OFFSET 0) AS listed
      WHERE run_id = ${edition.id} AND service_id = ${id} AND is_listed AND reason = 'ok'
        AND (protocol = ${protocol ?? null}::text) IS NOT false
      LIMIT ${MOST.routes}) AS working
    ORDER BY uptime DESC, href LIMIT ${count}`
}

/** A paid call's need not wait for the facts of the purchase, so the two share their round trips. */
export async function findCheckAlternatives(
  db: Database,
  edition: Edition,
  input: CheckInput,
  facts: Promise<Facts>,
  now: Date,
): Promise<{ rows: TableRow[]; basis: AlternativeBasis }> {
  const [url, quote, policy] = [input.url, input.quote ?? null, input.policy ?? {}]
  const isPaid = quote !== null || policy.maxPrice !== undefined || policy.networks !== undefined
  const protocol = isPaid ? 'x402' : (await facts).endpoint?.protocol
  const { rows, basis } = await findAlternatives(db, edition, serviceIdOf(url), {
    limit: MOST.candidates,
    protocol,
  })
  const waiting = rows.filter(
    ({ facet, score }) =>
      TIERS.indexOf(facet.tier) <= TIERS.indexOf(policy.minTier ?? 'live') &&
      (score ?? 0) >= (policy.minTrustScore ?? 0),
  )

  const isPayable = (option: PaymentOption): boolean =>
    isOnNetwork(policy, option) && isWithinPrice(policy, option) === true
  const suits = ({ uptime, options }: Route): boolean =>
    uptime >= (policy.minUptime ?? 0) && (options?.some(isPayable) ?? !isPaid)
  // The first mostly suits, and then the others' terms need not be read.
  const findRoute = async (id: string): Promise<Route | undefined> =>
    (await loadRoutes(db, edition, id, 1, protocol)).find(suits) ??
    (await loadRoutes(db, edition, id, MOST.routes, protocol)).find(suits)
  let checked = 0
  const passes = async ({ id }: TableRow): Promise<boolean> => {
    const route = await findRoute(id)
    if (!route) return false
    checked++
    const { reasons } = judge(await loadFacts(db, edition, { url: new URL(route.href), policy }, now))
    // It confirmed in the latest run, so if that is old then so is everything.
    return reasons.every(({ code, effect }) => effect === 'allow' || code === 'evidence_stale')
  }

  const passing: TableRow[] = []
  for (;;) {
    const next = waiting.splice(0, Math.min(MOST.shown - passing.length, MOST.checked - checked))
    if (next.length === 0) return { rows: passing, basis }
    const verdicts = await Promise.all(next.map(passes))
    passing.push(...next.filter((_, index) => verdicts[index]))
  }
}
