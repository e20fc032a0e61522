import { randomBytes } from 'node:crypto'
import { digestOf } from '@/lib/core/digest'
import { addDays } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'

export const SESSION_DAYS = 14

export interface Wallet {
  network: string
  address: string
}

/** Whoever is signed in. */
export interface Account {
  id: string
  wallets: Wallet[]
  /** Null unless the operator has named this account a reviewer. */
  reviewerName: string | null
}

export interface Session {
  /** A secret. Only its digest is stored. */
  token: string
  expiresAt: Date
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url')
}

export async function createAccount(db: Queries, now: Date): Promise<string> {
  return (
    await db.account.create({ data: { id: `acct_${randomBytes(10).toString('hex')}`, createdAt: now } })
  ).id
}

export async function openSession(db: Queries, accountId: string, now: Date): Promise<Session> {
  const [token, expiresAt] = [newSecret(), addDays(now, SESSION_DAYS)]
  await db.session.create({ data: { tokenDigest: digestOf(token), accountId, expiresAt } })
  return { token, expiresAt }
}

export async function closeSession(db: Queries, token: string): Promise<void> {
  await db.session.deleteMany({ where: { tokenDigest: digestOf(token) } })
}

export async function findAccount(db: Queries, token: string, now: Date): Promise<Account | null> {
  const account = await db.account.findFirst({
    where: { sessions: { some: { tokenDigest: digestOf(token), expiresAt: { gt: now } } } },
    include: {
      reviewer: true,
      wallets: { select: { network: true, address: true }, orderBy: { addedAt: 'asc' } },
    },
  })
  if (!account) return null
  const { id, wallets, reviewer } = account
  return { id, wallets, reviewerName: reviewer && !reviewer.removedAt ? reviewer.name : null }
}

/** Whether a wallet that has signed in holds this address on this chain. */
export function holdsOn(held: Wallet, { network, address }: Wallet): boolean {
  const isAnyChain = held.network === ANY_EVM_CHAIN && network.startsWith(`${ANY_EVM_CHAIN}:`)
  return held.address === address && (isAnyChain || held.network === network)
}
