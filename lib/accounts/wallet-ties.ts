import { uniqueBy } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { CHAIN_LABELS } from '@/lib/core/networks'
import { networkName } from '@/lib/core/paths'
import type { Queries } from '@/lib/db/client'
import { RULES } from '@/lib/scoring/rules'
import { holdsOn, type Wallet } from './sessions'
import { loadWalletEvidence, type WalletEvidence } from './wallet-evidence'

const MAX_WALLETS = 50
const WALLETS_NAMED = 3

export interface Tie {
  method: 'quote' | 'identity'
  /** The route that quotes the wallet, or the identity that it owns. */
  source: string
}

export const TIE_FINDINGS: Record<Tie['method'], string> = {
  quote: 'The service quotes this wallet.',
  identity: "This wallet owns the service's ERC-8004 identity.",
}

function tiedWallets({ quotes, owners }: WalletEvidence): (Wallet & Tie)[] {
  const quoted = quotes
    .filter(({ isRecent }) => isRecent)
    .map(({ network, address, url }): Wallet & Tie => ({ network, address, method: 'quote', source: url }))
  const owning = owners
    .filter(({ isProven }) => isProven)
    .map(({ network, address, agentId }): Wallet & Tie => {
      return { network, address, method: 'identity', source: `#${agentId} on ${CHAIN_LABELS[network]}` }
    })
  return uniqueBy([...quoted, ...owning], ({ network, address }) => `${network} ${address}`)
}

export function tieIn(evidence: WalletEvidence, held: Wallet): Tie | null {
  const tied = tiedWallets(evidence).find((wallet) => holdsOn(held, wallet))
  return tied ? { method: tied.method, source: tied.source } : null
}

/** Every wallet that could claim a service, those that it quoted last first. */
export async function loadTiedWallets(db: Queries, serviceId: string, asOf: Date): Promise<(Wallet & Tie)[]> {
  return tiedWallets(await loadWalletEvidence(db, serviceId, asOf))
}

/** The first few of those, for showing. */
export async function walletsOf(db: Queries, serviceId: string, asOf: Date): Promise<(Wallet & Tie)[]> {
  return (await loadTiedWallets(db, serviceId, asOf)).slice(0, MAX_WALLETS)
}

/** Why a wallet that the service does quote has no tie by it, if that is so. */
export function describeDoubt({ doubted }: WalletEvidence, held: Wallet): string | null {
  const quote = doubted.find((wallet) => holdsOn(held, wallet))
  if (!quote) return null
  const why =
    quote.doubt === 'echo'
      ? "that URL spells out the wallet or another site's address, so the host may only be echoing it"
      : "those terms came through a redirect to another owner's site"
  return `${held.address} is quoted at ${quote.url}, but ${why}. Only a quote by a route of the service's own, with a plain URL, ties a wallet.`
}

function whyNoTie(serviceId: string, held: Wallet, evidence: WalletEvidence, wallets: Wallet[]): string {
  const elsewhere = wallets.find(({ address }) => address === held.address)
  if (elsewhere) {
    const [here, there] = [networkName(held.network), networkName(elsewhere.network)]
    return `A smart wallet's signature holds on one chain. This one is for ${here}, and ${serviceId} is tied to the address on ${there}. Switch the wallet to ${there}, and sign again.`
  }
  const cause =
    describeDoubt(evidence, held) ??
    `${held.address} is not in the latest terms that ${serviceId} gave our probes within ${RULES.freshDays} days, and owns no proven ERC-8004 identity of it.`
  if (wallets.length === 0) return `${cause} No wallet can claim it yet: prove its domain instead.`
  const addresses = [...new Set(wallets.map(({ address }) => address))]
  return `${cause} Sign with ${addresses.slice(0, WALLETS_NAMED).join(' or ')}.`
}

/** Its refusal names the cause, and the wallets that would do. */
export async function requireWalletTie(
  db: Queries,
  serviceId: string,
  held: Wallet,
  asOf: Date,
): Promise<Tie> {
  const evidence = await loadWalletEvidence(db, serviceId, asOf)
  const tie = tieIn(evidence, held)
  if (tie) return tie
  const wallets = tiedWallets(evidence).slice(0, MAX_WALLETS)
  throw new Refusal(403, 'wallet_not_tied', whyNoTie(serviceId, held, evidence, wallets), { wallets })
}
