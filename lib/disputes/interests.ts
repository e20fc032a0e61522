import type { Account } from '@/lib/accounts/sessions'
import type { Queries } from '@/lib/db/client'
import { isRepository } from '@/lib/policy/proofs'
import { ownerOf } from '@/lib/protocols/service-id'

function controllerOf(subject: string): string {
  return isRepository(subject) ? subject.slice(0, subject.lastIndexOf('/')) : ownerOf(subject)
}

/** The subjects of which an account holds, or ever held, a verified proof. */
export async function everProven(db: Queries, accountId: string): Promise<string[]> {
  const rows = await db.proof.groupBy({ by: ['subject'], where: { accountId, verifiedAt: { not: null } } })
  return rows.map(({ subject }) => subject)
}

/** How what someone has proven makes a subject their own, in a sentence. Null if it does not. */
export function claimOn(subject: string, proven: string[]): string | null {
  if (proven.includes(subject)) return `You hold, or have held, a claim to ${subject}.`
  const sibling = proven.find((other) => controllerOf(other) === controllerOf(subject))
  return sibling ? `You hold, or have held, a claim to ${sibling}, which has the same owner.` : null
}

/** The same for a wallet of the service, claimed or not. Addresses are compared across chains, to err on the safe side. */
export function walletOf(subject: string, held: Account['wallets'], tied: Account['wallets']): string | null {
  const own = held.find(({ address }) => tied.some((wallet) => wallet.address === address))
  return own ? `Your wallet ${own.address} takes payment for ${subject}, or owns its identity.` : null
}
