import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import type { Bureau } from '@/lib/reputation/bureau'
import { CHALLENGE_MINUTES, type Purpose } from './challenges'
import type { Wallet } from './sessions'
import { findDisownedSignature, forgetFormerOwner, keepSignature } from './wallet-owners'
import { verifyWalletSignature } from './wallet-signatures'

/** A signed challenge, and who brings it. */
export interface Answer {
  nonce: string
  signature: string
  accountId: string | null
}

interface Signed {
  held: Wallet
  message: string
  serviceId: string | null
}

function refuse(code: string, cause: string): Refusal {
  return new Refusal(401, code, `${cause} Ask for a new message, and sign that.`)
}

function unknownNonce(): Refusal {
  return refuse('unknown_nonce', 'This nonce has been used already, or is not one of ours.')
}

async function verify(bureau: Bureau, purpose: Purpose, answer: Answer): Promise<Signed> {
  const challenge = await bureau.db.challenge.findUnique({ where: { nonce: answer.nonce } })
  if (!challenge) throw unknownNonce()
  if (challenge.expiresAt <= bureau.now())
    throw refuse(
      'challenge_expired',
      `The message was good for ${CHALLENGE_MINUTES} minutes, and has expired.`,
    )
  if (challenge.purpose !== purpose)
    throw refuse('wrong_purpose', `The message's purpose is ${challenge.purpose}, and not ${purpose}.`)
  if (challenge.accountId !== null && challenge.accountId !== answer.accountId)
    throw refuse('wrong_account', 'The message was asked for by an account that you are not signed in to.')
  const { network, address, message, serviceId } = challenge
  const held = await verifyWalletSignature(bureau, { network, address }, message, answer.signature)
  return { held, message, serviceId }
}

/**
 * Checks a signature, and then spends its nonce in one transaction with `use`. So of two requests with one nonce
 * only one succeeds, and no refusal or outage spends it.
 */
export async function redeemChallenge<Result>(
  bureau: Bureau,
  purpose: Purpose,
  answer: Answer,
  use: (tx: Queries, signed: Signed) => Promise<Result>,
): Promise<Result> {
  const signed = await verify(bureau, purpose, answer)
  const disowned = await findDisownedSignature(bureau, signed.held)
  return bureau.db.$transaction(async (tx) => {
    const { count } = await tx.challenge.deleteMany({ where: { nonce: answer.nonce } })
    if (count === 0) throw unknownNonce()
    if (disowned !== null) await forgetFormerOwner(tx, signed.held, disowned, bureau.now())
    const result = await use(tx, signed)
    await keepSignature(
      tx,
      signed.held,
      { message: signed.message, signature: answer.signature },
      bureau.now(),
    )
    return result
  })
}
