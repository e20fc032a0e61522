// Who else names a wallet, and who has signed for it.
import { holdsOn } from '@/lib/accounts/sessions'
import { groupBy } from '@/lib/core/collections'
import { BASE, SOLANA } from '@/lib/core/networks'
import { addDays } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { isProvenAt } from '@/lib/ingest/erc8004/proven'
import { doubtOf } from '@/lib/policy/check/choose'
import { CHECK, type Facts, type Signer, type WalletFacts } from '@/lib/policy/check/facts'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'
import type { X402Observation } from '@/lib/protocols/observation'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import type { Edition } from '../edition'
import { keptByArguments } from '../kept'

const MOST = { users: 20, routes: 20, proofs: 200, kept: 10_000 }

type Offer = Pick<PaymentOption, 'network' | 'payTo'>

/** Where the run credited the wallet to this service, no other user of it matters, and thousands need not be read. */
function loadCredited(
  db: Database,
  edition: Edition,
  serviceId: string,
  payTo: string,
): Promise<WalletFacts['users']> {
  return lookUp<WalletFacts['users'][number]>(db)`
    SELECT service_id AS service, (extract(epoch FROM "firstQuotedAt") * 1000)::float8 AS "firstAt", tie = 'signed' AS "isSigned"
    FROM service_demand, jsonb_to_recordset(demand -> 'wallets') AS (address text, tie text, "firstQuotedAt" timestamptz)
    WHERE run_id = ${edition.id} AND service_id = ${serviceId} AND address = ${payTo} AND tie IN ('signed', 'first')`
}

function loadUsers(
  db: Database,
  { asOf }: Edition,
  serviceId: string,
  payTo: string,
): Promise<WalletFacts['users']> {
  return lookUp<WalletFacts['users'][number]>(db)`
    SELECT service_id AS service, (extract(epoch FROM first_at) * 1000)::float8 AS "firstAt",
      service_id IN (
        SELECT subject FROM proofs
        WHERE subject = service_id AND kind = 'wallet' AND state = 'verified' AND holds = ${payTo}
          AND network IN (${ANY_EVM_CHAIN}, ${BASE}, ${SOLANA})
        UNION ALL SELECT claims.service_id FROM identity_claims AS claims JOIN identities USING (network, agent_id)
        WHERE claims.service_id = users.service_id AND ${isProvenAt(asOf)} AND network = ${BASE} AND wallet = ${payTo}
      ) AS "isSigned"
    FROM (
      SELECT (SELECT service_id FROM endpoints WHERE id = endpoint_id), min(first_at) AS first_at FROM quotes
      WHERE network IN (${BASE}, ${SOLANA}) AND wallet = ${payTo} AND first_at <= ${asOf} GROUP BY 1) AS users
    ORDER BY service_id = ${serviceId} DESC, "isSigned" DESC, first_at, service_id LIMIT ${MOST.users}`
}

/** When a service first quoted any wallet. It reads all of its routes' quotes, so it is kept. */
const loadFirstQuotedAt = keptByArguments('first quotes', MOST.kept, async (db, _, serviceId: string) => {
  const [first] = await lookUp<{ at: Date | null }>(db)`
    SELECT min(first_at) AS at FROM endpoints, LATERAL (SELECT first_at FROM quotes WHERE endpoint_id = id OFFSET 0) AS own
    WHERE service_id = ${serviceId}`
  return first?.at ? Date.parse(first.at) : Infinity
})

async function loadSigners(db: Database, serviceId: string, { network, payTo }: Offer): Promise<Signer[]> {
  const signing = await lookUp<{ network: string; accountId: string }>(db)`
    SELECT network, account_id AS "accountId" FROM proofs
    WHERE subject = ${serviceId} AND kind = 'wallet' AND state = 'verified' AND holds = ${payTo} LIMIT ${MOST.proofs}`
  const accounts = signing
    .filter((proof) => holdsOn({ network: proof.network, address: payTo }, { network, address: payTo }))
    .map(({ accountId }) => accountId)
  if (accounts.length === 0) return []
  const proofs = await db.proof.findMany({
    // A former wallet's proof lapses once the service stops quoting it.
    where: {
      subject: serviceId,
      accountId: { in: accounts },
      state: { in: ['verified', 'lapsed'] },
      verifiedAt: { not: null },
    },
    orderBy: { verifiedAt: 'asc' },
    take: MOST.proofs,
  })
  return [...groupBy(proofs, ({ accountId }) => accountId).values()].map((own) => {
    const control = own.filter(({ kind, state }) => kind !== 'wallet' && state === 'verified')
    return {
      ownerSince: control[0]?.verifiedAt?.getTime() ?? null,
      isOwnerByDns: control.some(({ method }) => method === 'dns'),
      wallets: own.flatMap(({ kind, holds }) => (kind === 'wallet' ? holds : [])),
    }
  })
}

/** `seenSince` is when the endpoint first named it, which must do for a token that `quotes` does not hold. */
export async function loadWalletFacts(
  db: Database,
  edition: Edition,
  serviceId: string,
  offer: Offer,
  seenSince = 0,
): Promise<WalletFacts> {
  const [credited, signers] = await Promise.all([
    loadCredited(db, edition, serviceId, offer.payTo),
    loadSigners(db, serviceId, offer),
  ])
  const users = credited.length > 0 ? credited : await loadUsers(db, edition, serviceId, offer.payTo)
  const since = users.find(({ service }) => service === serviceId)?.firstAt ?? seenSince
  const isNew = since > addDays(edition.asOf, -CHECK.newWalletDays).getTime()
  const isLatecomer = isNew && (await loadFirstQuotedAt(db, edition, serviceId)) < since
  return { address: offer.payTo, users, signers, isLatecomer }
}

/** Whether some route of the service has lately quoted terms of its own, with this wallet if one is given. */
async function takesPayment(
  db: Database,
  edition: Edition,
  serviceId: string,
  payTo?: string,
): Promise<boolean> {
  const options = JSON.stringify([{ payTo }])
  const routes = await lookUp<{ href: string; seen: X402Observation }>(db)`
    SELECT href, seen FROM endpoint_ratings, LATERAL (
      SELECT (SELECT href FROM endpoints WHERE id = endpoint_id), body AS seen FROM observations
      WHERE hash = observation_hash AND body -> 'options' @> ${options}::jsonb AND body -> 'isRelayed' IS NULL OFFSET 0) AS quoted
    WHERE run_id = ${edition.id} AND service_id = ${serviceId} AND observed_at > ${addDays(edition.asOf, -CHECK.newWalletDays)}
    LIMIT ${MOST.routes}`
  return routes.some(({ href, seen }) => !doubtOf(href, seen))
}

export async function loadElsewhere(
  db: Database,
  edition: Edition,
  serviceId: string,
  payTo: string,
): Promise<Facts['elsewhere']> {
  if (await takesPayment(db, edition, serviceId, payTo)) return 'same_wallet'
  return (await takesPayment(db, edition, serviceId)) ? 'other_wallets' : null
}
