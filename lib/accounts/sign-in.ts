import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import type { Bureau } from '@/lib/reputation/bureau'
import { requireKeyedAccount } from './account-keys'
import { type Answer, redeemChallenge } from './challenges-redeem'
import { closeSession, openSession, type Session, type Wallet } from './sessions'
import { settleWallet } from './wallet-accounts'

/** Opens a session, and ends the one whose token the caller came with. */
export async function replaceSession(
  tx: Queries,
  accountId: string,
  token: string | null,
  now: Date,
): Promise<Session> {
  if (token !== null) await closeSession(tx, token)
  return openSession(tx, accountId, now)
}

/** A wallet's first sign-in makes its account. */
export function signInWithWallet(bureau: Bureau, answer: Answer, token: string | null): Promise<Session> {
  return redeemChallenge(bureau, 'sign-in', answer, async (tx, { held }) => {
    const now = bureau.now()
    return replaceSession(tx, await settleWallet(tx, held, null, now), token, now)
  })
}

export function signInWithKey(
  { db, now }: Bureau,
  accountKey: string,
  token: string | null,
): Promise<Session> {
  return db.$transaction(async (tx) =>
    replaceSession(tx, await requireKeyedAccount(tx, accountKey), token, now()),
  )
}

export function linkWallet(bureau: Bureau, answer: Answer & { accountId: string }): Promise<Wallet> {
  return redeemChallenge(bureau, 'link', answer, async (tx, { held }) => {
    if ((await settleWallet(tx, held, answer.accountId, bureau.now())) === answer.accountId) return held
    throw new Refusal(
      409,
      'wallet_taken',
      `${held.address} belongs to another account. Sign out, and sign in with it to reach that one.`,
    )
  })
}
