import type { PublicProof } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { type Answer, redeemChallenge } from './challenges-redeem'
import { findAccount, type Session } from './sessions'
import { replaceSession } from './sign-in'
import { publicProof } from './standing'
import { settleWallet } from './wallet-accounts'
import { requireWalletTie, TIE_FINDINGS } from './wallet-ties'

interface WalletClaim {
  proof: PublicProof
  isNew: boolean
  /** Null when the caller was already signed in to the wallet's account. */
  session: Session | null
  /** The caller was signed in to another account than the wallet's. */
  switchedAccount: boolean
}

/** Makes or renews a wallet's proof, for the account that has the wallet or else for the caller's. */
export function claimWithWallet(bureau: Bureau, answer: Answer, token: string | null): Promise<WalletClaim> {
  return redeemChallenge(bureau, 'claim', answer, async (tx, { held, message, serviceId }) => {
    const [subject, now] = [serviceId as string, bureau.now()]
    const tie = await requireWalletTie(tx, subject, held, now)
    const accountId = await settleWallet(tx, held, answer.accountId, now)

    const key = { accountId, subject, kind: 'wallet', network: held.network, holds: held.address }
    const where = { accountId_subject_kind_network_holds: key }
    const before = await tx.proof.findUnique({ where })
    const verified = {
      ...{ ...tie, finding: TIE_FINDINGS[tie.method], message, signature: answer.signature },
      ...{ state: 'verified', misses: 0, checkedAt: now, endedAt: null },
      verifiedAt: before?.state === 'verified' ? before.verifiedAt : now,
    }
    const create = { ...key, ...verified, createdAt: now }
    const proof = await tx.proof.upsert({ where, create, update: verified })

    // Asked again, since a change of the wallet's owner has just ended its account's sessions.
    const isSignedIn = token !== null && (await findAccount(tx, token, now))?.id === accountId
    return {
      proof: publicProof(proof),
      isNew: before === null,
      session: isSignedIn ? null : await replaceSession(tx, accountId, token, now),
      switchedAccount: answer.accountId !== null && answer.accountId !== accountId,
    }
  })
}
