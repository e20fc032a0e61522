import { uniqueBy } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { type Facts, offersOf, type ServiceFacts } from '@/lib/policy/check/facts'
import type { CheckInput } from '@/lib/policy/check/input'
import { sightingsOf } from '@/lib/policy/check/wallets'
import { serviceIdOf } from '@/lib/protocols/service-id'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import type { Edition } from '../edition'
import { loadEndpointFacts } from './endpoint'
import { loadElsewhere, loadWalletFacts } from './wallets'

/** With no quote, each wallet on offer is looked up. An endpoint's own history still speaks of any past these. */
const WALLETS_LOOKED_UP = 8

async function loadServiceFacts(db: Database, edition: Edition, id: string): Promise<ServiceFacts | null> {
  const [service] = await lookUp<ServiceFacts>(db)`
    SELECT service_id AS id, tier, tier_reason AS "tierReason", score AS "trustScore",
      coalesce(upheld."upheldFindings", '[]') AS "upheldFindings", coalesce(upheld."upheldComplaints", 0) AS "upheldComplaints",
      (SELECT coalesce(json_agg(judged), '[]')
        FROM service_demand, jsonb_to_record(demand) AS judged (funnel jsonb, excluded jsonb, "isRotating" boolean)
        WHERE run_id = ${edition.id} AND service_id = ${id}) AS demand
    FROM service_ratings, jsonb_to_record(evidence) AS upheld ("upheldFindings" jsonb, "upheldComplaints" int)
    WHERE run_id = ${edition.id} AND service_id = ${id}`
  return service ?? null
}

/** All that the rules need to know of one purchase, as of a published run. */
export async function loadFacts(
  db: Database,
  edition: Edition | null,
  input: CheckInput,
  now: Date,
): Promise<Facts> {
  const [serviceId, quote, policy] = [serviceIdOf(input.url), input.quote ?? null, input.policy ?? {}]
  const asked = { serviceId, quote, policy, now }
  if (!edition) return { ...asked, asOf: null, service: null, endpoint: null, elsewhere: null, wallets: [] }

  const [service, endpoint] = await Promise.all([
    loadServiceFacts(db, edition, serviceId),
    loadEndpointFacts(db, edition, input.url, quote),
  ])
  const offers = uniqueBy(offersOf({ quote, policy, endpoint }), ({ payTo }) => payTo).slice(
    0,
    WALLETS_LOOKED_UP,
  )
  const sightings = endpoint ? sightingsOf(endpoint) : []
  const seenSince = ({ payTo }: PaymentOption): number | undefined =>
    sightings.find((sighting) => sighting.payTo === payTo)?.firstAt
  const [elsewhere, wallets] = await Promise.all([
    quote && service && !endpoint?.terms ? loadElsewhere(db, edition, serviceId, quote.payTo) : null,
    Promise.all(offers.map((offer) => loadWalletFacts(db, edition, serviceId, offer, seenSince(offer)))),
  ])
  return { ...asked, asOf: edition.asOf, service, endpoint, elsewhere, wallets }
}
