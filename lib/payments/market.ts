import { holdsOn } from '@/lib/accounts/sessions'
import { remember } from '@/lib/core/maps'
import { BASE, EVM_ADDRESS, normalAddress, SOLANA, SOLANA_ADDRESS, USDC } from '@/lib/core/networks'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { DEMAND } from '@/lib/graph/rules'
import {
  type Market,
  type Quote,
  type SellerWallet,
  type ServiceWallet,
  sellerWallets,
} from '@/lib/graph/ties'
import { loadProvenIdentities } from '@/lib/ingest/erc8004/proven'
import { LISTED } from '@/lib/ingest/listed'

export type PaymentNetwork = typeof BASE | typeof SOLANA

const ADDRESSES: Record<PaymentNetwork, RegExp> = { [BASE]: EVM_ADDRESS, [SOLANA]: SOLANA_ADDRESS }

/** A condition on a payment option named `option`. */
function paysUsdcOn(network: PaymentNetwork): Prisma.Sql {
  return Prisma.sql`(option ->> 'network' = ${network} AND option ->> 'asset' = ${USDC[network]}
    AND option ->> 'payTo' ~* ${ADDRESSES[network].source})`
}

/** Adds the quotes of every run that has not been added yet, an earlier release's included. */
export function foldQuotes(db: Database, run: Run): Promise<void> {
  return db.$transaction(async (tx) => {
    const { quotesRunId } = await tx.instance.findFirstOrThrow()
    await tx.$executeRaw`
      INSERT INTO quotes (endpoint_id, network, wallet, scheme, amount, first_at, last_at)
      SELECT endpoint_id, option ->> 'network', option ->> 'payTo', option ->> 'scheme', (option ->> 'amount')::numeric,
        min(first_at), max(last_at)
      FROM (
        SELECT endpoint_id, observation_hash, min(as_of) AS first_at, max(as_of) AS last_at
        FROM probes JOIN runs ON runs.id = run_id
        WHERE run_id > ${quotesRunId} AND run_id <= ${run.id} AND reason = 'ok'
        GROUP BY 1, 2) AS seen
      JOIN observations ON hash = observation_hash, jsonb_array_elements(body -> 'options') AS option
      WHERE ${paysUsdcOn(BASE)} OR ${paysUsdcOn(SOLANA)}
      GROUP BY 1, 2, 3, 4, 5
      ON CONFLICT (endpoint_id, network, wallet, scheme, amount) DO UPDATE SET
        first_at = least(quotes.first_at, excluded.first_at), last_at = greatest(quotes.last_at, excluded.last_at)`
    await tx.instance.updateMany({ data: { quotesRunId: run.id } })
  })
}

function loadListed(db: Queries, network: PaymentNetwork): Promise<ServiceWallet[]> {
  return db.$queryRaw`
    SELECT DISTINCT service_id AS service, option ->> 'payTo' AS wallet
    FROM ${LISTED} AS listed, jsonb_array_elements(terms -> 'options') AS option
    WHERE ${paysUsdcOn(network)} ORDER BY 1, 2`
}

/** Every quote ever made of some wallets, which are given as a subquery. */
async function loadQuotes(db: Queries, network: PaymentNetwork, wallets: Prisma.Sql): Promise<Quote[]> {
  const rows = await db.$queryRaw<(Omit<Quote, 'amount'> & { amount: string })[]>`
    SELECT endpoint_id AS endpoint, service_id AS service, wallet, scheme, amount::text,
      round(date_part('epoch', first_at) * 1000) AS "firstAt", round(date_part('epoch', last_at) * 1000) AS "lastAt"
    FROM quotes JOIN endpoints ON endpoints.id = endpoint_id
    WHERE network = ${network} AND wallet IN (${wallets})
    ORDER BY service_id, endpoint_id, wallet, scheme, quotes.amount`
  // A service's quotes repeat the same few values, and are held for as long as the screening takes.
  const [texts, amounts] = [new Map<string, string>(), new Map<string, bigint>()]
  const once = (text: string): string => remember(texts, text, () => text)
  return rows.map(({ endpoint, service, wallet, scheme, amount, firstAt, lastAt }) => ({
    endpoint,
    service: once(service),
    wallet: once(wallet),
    scheme: once(scheme),
    amount: remember(amounts, amount, () => BigInt(amount)),
    firstAt,
    lastAt,
  }))
}

/** A holder signs by a claim, or through the registry, which takes a wallet only with a signature for its chain. */
async function loadSigned(
  db: Queries,
  network: PaymentNetwork,
  asOf: Date,
  services?: string[],
): Promise<ServiceWallet[]> {
  const registered = (await loadProvenIdentities(db, asOf, services)).flatMap((identity) =>
    identity.network === network && identity.wallet
      ? [{ service: identity.serviceId, wallet: identity.wallet }]
      : [],
  )
  const proofs = await db.proof.findMany({
    where: { kind: 'wallet', state: 'verified', subject: services && { in: services } },
    select: { subject: true, network: true, holds: true },
  })
  const claimed = proofs.flatMap(({ subject, network: heldOn, holds: address }) =>
    holdsOn({ network: heldOn, address }, { network, address })
      ? [{ service: subject, wallet: address }]
      : [],
  )
  return [...registered, ...claimed]
}

/** Where audits have been paid for. Such a wallet is nobody's, or a purchase from Assay could raise a rating. */
async function loadTreasuries(db: Queries): Promise<Set<string>> {
  const rows = await db.order.groupBy({ by: ['baseTreasury', 'solanaTreasury'] })
  return new Set(
    rows.flatMap((row) => Object.values(row).flatMap((address) => (address ? normalAddress(address) : []))),
  )
}

/** Who lists, has lately quoted or has signed for which wallets on a network. */
export async function loadMarket(db: Queries, network: PaymentNetwork, { asOf }: Run): Promise<Market> {
  const since = addDays(asOf, -DEMAND.historyDays)
  const treasuries = await loadTreasuries(db)
  const others = <Item extends { wallet: string }>(items: Item[]): Item[] =>
    items.filter(({ wallet }) => !treasuries.has(wallet))
  const quoted = Prisma.sql`SELECT wallet FROM quotes WHERE network = ${network} AND last_at > ${since}`
  const quotes = others(await loadQuotes(db, network, quoted))
  const pairOf = ({ service, wallet }: ServiceWallet): string => `${service} ${wallet}`
  const signed = await loadSigned(db, network, asOf)
  const held = new Set(signed.map(({ wallet }) => wallet))
  const quoting = new Set(
    quotes.filter(({ wallet, lastAt }) => held.has(wallet) && lastAt > since.getTime()).map(pairOf),
  )
  return {
    quotes,
    listed: others(await loadListed(db, network)),
    // The market is published, and a signature for a wallet that is not quoted counts for nothing.
    signed: signed.filter((pair) => quoting.has(pairOf(pair))),
  }
}

/** The wallets that services list or have lately quoted on a network, and whose each is. */
export async function loadSellers(
  db: Queries,
  network: PaymentNetwork,
  run: Run,
): Promise<Map<string, SellerWallet>> {
  return sellerWallets(await loadMarket(db, network, run), addDays(run.asOf, -DEMAND.historyDays).getTime())
}

/** Whose these wallets are, by every quote that a payment of the last 30 days could fit. */
export async function loadQuotedWallets(
  db: Queries,
  network: PaymentNetwork,
  wallets: string[],
  asOf: Date,
): Promise<Map<string, SellerWallet>> {
  const quotes = await loadQuotes(db, network, Prisma.sql`SELECT unnest(${wallets}::text[])`)
  const signed = await loadSigned(db, network, asOf, [...new Set(quotes.map(({ service }) => service))])
  const since = addDays(asOf, -DEMAND.historyDays - DEMAND.windowDays)
  return sellerWallets({ quotes, listed: [], signed }, since.getTime())
}
