import { randomBytes } from 'node:crypto'
import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Wallet } from './sessions'
import { composeMessage, type SignInMessage } from './wallet-messages'
import { asPlainKey } from './wallet-signatures'
import { requireWalletTie } from './wallet-ties'

export const CHALLENGE_MINUTES = 10

export const PURPOSES = ['sign-in', 'link', 'claim'] as const
export type Purpose = (typeof PURPOSES)[number]

interface Asked {
  purpose: Purpose
  wallet: Wallet
  /** The service that a claim is of. */
  serviceId: string | null
  accountId: string | null
  origin: string
}

function statementOf({ purpose, serviceId }: Asked): string {
  const statements: Record<Purpose, string> = {
    'sign-in': 'Sign in to Assay.',
    link: 'Link this wallet to the Assay account that you are signed in to. It can then sign in to that account.',
    claim: `Claim ${serviceId} on Assay as the holder of this wallet, and sign in. Signing credits this wallet's demand to ${serviceId}. This message and your signature will be public.`,
  }
  return `${statements[purpose]} It costs nothing and moves no money.`
}

/** The server composes and keeps the whole message, so no field of it is ever read back from a caller. */
export async function issueChallenge(
  { db, now }: Bureau,
  asked: Asked,
): Promise<SignInMessage & { nonce: string; expiresAt: string }> {
  const { purpose, wallet, serviceId, accountId, origin } = asked
  const issuedAt = now()
  if (serviceId !== null) await requireWalletTie(db, serviceId, asPlainKey(wallet), issuedAt)

  const nonce = randomBytes(16).toString('hex')
  const expiresAt = new Date(issuedAt.getTime() + CHALLENGE_MINUTES * MINUTE_MS).toISOString()
  const { message, signInInput } = composeMessage(origin, wallet, {
    statement: statementOf(asked),
    nonce,
    issuedAt: issuedAt.toISOString(),
    expirationTime: expiresAt,
  })
  // An expired one is kept for a while, so that a late signature is told why it is refused.
  await db.challenge.deleteMany({ where: { expiresAt: { lt: new Date(issuedAt.getTime() - HOUR_MS) } } })
  await db.challenge.create({ data: { nonce, purpose, ...wallet, serviceId, accountId, message, expiresAt } })
  return { nonce, message, expiresAt, signInInput }
}
