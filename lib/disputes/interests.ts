import { repositoriesOf } from '@/lib/accounts/claims/tenants'
import type { Account } from '@/lib/accounts/sessions'
import { loadTiedWallets } from '@/lib/accounts/wallet-ties'
import { loadPayers, payerAmong } from '@/lib/audits/rulings/payers'
import { findReport } from '@/lib/audits/stored'
import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { isRepository } from '@/lib/policy/proofs'
import { readTarget } from '@/lib/policy/targets'
import { isTenant, ownerOf } from '@/lib/protocols/service-id'

/** A subject, or one thing that is published of it. */
export interface Concern {
  subject: string
  target?: string
}

/** A subject that a decision bears on, and what would make it someone's own. */
export interface Stake {
  subject: string
  /** Those that control it. */
  repositories: string[]
  addresses: string[]
  /** Those who paid for the audit in question. */
  payers?: string[]
}

function controllerOf(subject: string): string {
  if (isRepository(subject)) return subject.slice(0, subject.lastIndexOf('/'))
  // One namespace on a shared host is one publisher's.
  return isTenant(subject) ? subject.split('~', 2).join('~').toLowerCase() : ownerOf(subject)
}

/** The subjects and repositories of which an account holds, or ever held, a verified proof. */
export async function everProven(db: Queries, accountId: string): Promise<string[]> {
  const rows = await db.proof.groupBy({
    by: ['subject', 'kind', 'holds'],
    where: { accountId, verifiedAt: { not: null } },
  })
  return rows.flatMap(({ subject, kind, holds }) => (kind === 'repository' ? [subject, holds] : [subject]))
}

async function stakeIn(db: Queries, subject: string, wallets: { address: string }[]): Promise<Stake> {
  const repositories = isTenant(subject) ? await repositoriesOf(db, subject) : []
  return { subject, repositories, addresses: wallets.map(({ address }) => address) }
}

/** The subject first. An exclusion is a wallet's, so it also bears on every service that has quoted that wallet. */
export async function loadStakes(
  db: Queries,
  { subject, target = '' }: Concern,
  now: Date,
): Promise<Stake[]> {
  const own = await stakeIn(db, subject, await loadTiedWallets(db, subject, now))
  const about = readTarget(target)
  const audit = about && 'auditId' in about && (await findReport(db, about.auditId))
  if (audit) return [{ ...own, payers: await loadPayers(db, audit) }]
  const stakes = [own]
  if (about?.kind !== 'exclusion') return stakes
  const quoted = await db.$queryRaw<{ service: string; address: string }[]>`
    SELECT DISTINCT service_id AS service, wallet AS address FROM quotes JOIN endpoints ON endpoints.id = endpoint_id
    WHERE service_id IN (
      SELECT service_id FROM quotes JOIN endpoints ON endpoints.id = endpoint_id
      WHERE network = ${about.network} AND wallet = ${about.wallet})
    ORDER BY 1, 2`
  for (const [service, wallets] of groupBy(quoted, (row) => row.service))
    stakes.push(await stakeIn(db, service, wallets))
  return stakes
}

/** How what someone has proven makes a subject their own, in a sentence. Null if it does not. */
export function claimOn(
  { subject, repositories }: Omit<Stake, 'addresses'>,
  proven: string[],
): string | null {
  if (proven.includes(subject)) return `You hold, or have held, a claim to ${subject}.`
  const controllers = [subject, ...repositories].map(controllerOf)
  const sibling = proven.find((other) => controllers.includes(controllerOf(other)))
  return sibling
    ? `You hold, or have held, a claim to ${sibling}, which has the same owner as ${subject}.`
    : null
}

export async function findClaimOn(db: Queries, accountId: string, subject: string): Promise<string | null> {
  return claimOn(await stakeIn(db, subject, []), await everProven(db, accountId))
}

/** The same for a wallet of the service, claimed or not. Addresses are compared across chains, to err on the safe side. */
function walletOf({ subject, addresses }: Stake, held: Account['wallets']): string | null {
  const own = held.find(({ address }) => addresses.includes(address))
  return own ? `Your wallet ${own.address} takes payment for ${subject}, or owns its identity.` : null
}

export function interestIn(stakes: Stake[], proven: string[], held: Account['wallets']): string | null {
  return (
    stakes
      .map((stake) => claimOn(stake, proven) ?? walletOf(stake, held) ?? payerAmong(stake.payers ?? [], held))
      .find(Boolean) ?? null
  )
}
