// A smart wallet can change hands. Its chain then disowns what the former owner signed.
import type { Prisma, Queries } from '@/lib/db/client'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Wallet } from './sessions'
import { holderOf } from './wallet-accounts'
import { askContract, chainUnavailable, contractChainOf } from './wallet-signatures'

export const DISOWNED = 'The smart wallet no longer accepts the signature, as when its owner has changed.'

function verifiedBy({ network, address }: Wallet): Prisma.ProofWhereInput {
  return { kind: 'wallet', network, holds: address, state: 'verified' }
}

/** The signature of the wallet's oldest standing proof, if its chain has disowned that since the last nightly check. */
export async function findDisownedSignature(bureau: Bureau, wallet: Wallet): Promise<string | null> {
  const chain = contractChainOf(wallet)
  if (!chain) return null
  const proof = await bureau.db.proof.findFirst({ where: verifiedBy(wallet), orderBy: { verifiedAt: 'asc' } })
  if (!proof?.message || !proof.signature) return null
  const isAccepted = await askContract(bureau, chain, wallet.address, proof.message, proof.signature)
  if (isAccepted === null) throw chainUnavailable(chain)
  return isAccepted ? null : proof.signature
}

/**
 * Ends all that a former owner had by the wallet. An account with another way in loses the wallet. Any other
 * passes with the wallet, and is signed out.
 */
export async function forgetFormerOwner(
  tx: Queries,
  wallet: Wallet,
  signature: string,
  now: Date,
): Promise<void> {
  const accountId = await holderOf(tx, wallet)
  const verified = verifiedBy(wallet)
  // Another request may have seen to it, and the new owner may have signed since.
  if (!accountId || (await tx.proof.count({ where: { ...verified, signature } })) === 0) return
  await tx.proof.updateMany({ where: verified, data: { state: 'lapsed', finding: DISOWNED, endedAt: now } })
  const { keyDigest, wallets } = await tx.account.findUniqueOrThrow({
    where: { id: accountId },
    include: { wallets: true },
  })
  if (keyDigest || wallets.length > 1) await tx.accountWallet.deleteMany({ where: wallet })
  else await tx.session.deleteMany({ where: { accountId } })
}
