// A smart wallet can change hands. Its chain then disowns what the former owner signed.
import { askContract, contractAccepts } from '@/lib/chain/wallet-signatures'
import { uniqueBy } from '@/lib/core/collections'
import type { Prisma, Queries } from '@/lib/db/client'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Wallet } from './sessions'
import { holderOf } from './wallet-accounts'
import { contractChainOf } from './wallet-signatures'

export const DISOWNED = 'The smart wallet no longer accepts the signature, as when its owner has changed.'

type WalletRow = Prisma.AccountWalletGetPayload<object>

function verifiedBy({ network, address }: Wallet): Prisma.ProofWhereInput {
  return { kind: 'wallet', network, holds: address, state: 'verified' }
}

/** Keeps what a smart wallet has just signed, to ask its chain about later. A plain key cannot change hands. */
export async function keepSignature(
  tx: Queries,
  wallet: Wallet,
  signed: { message: string; signature: string },
  now: Date,
): Promise<void> {
  if (contractChainOf(wallet))
    await tx.accountWallet.updateMany({ where: wallet, data: { ...signed, checkedAt: now } })
}

/** The wallet's last signature, or that of its oldest standing proof, if its chain has disowned either. */
export async function findDisownedSignature(bureau: Bureau, wallet: Wallet): Promise<string | null> {
  const chain = contractChainOf(wallet)
  if (!chain) return null
  const kept = await Promise.all([
    bureau.db.accountWallet.findFirst({ where: wallet }),
    bureau.db.proof.findFirst({ where: verifiedBy(wallet), orderBy: { verifiedAt: 'asc' } }),
  ])
  for (const signed of uniqueBy(kept, (one) => one?.signature)) {
    if (!signed?.message || !signed.signature) continue
    if (!(await contractAccepts(bureau, chain, wallet.address, signed.message, signed.signature)))
      return signed.signature
  }
  return null
}

/** Parts the wallet from its former owner's account, which is signed out if it has no other way in. */
export async function forgetFormerOwner(
  tx: Queries,
  wallet: Wallet,
  signature: string,
  now: Date,
): Promise<void> {
  const accountId = await holderOf(tx, wallet)
  const verified = verifiedBy(wallet)
  const uses =
    (await tx.accountWallet.count({ where: { ...wallet, signature } })) +
    (await tx.proof.count({ where: { ...verified, signature } }))
  // Another request may have seen to it, and the new owner may have signed since.
  if (!accountId || uses === 0) return
  await tx.proof.updateMany({ where: verified, data: { state: 'lapsed', finding: DISOWNED, endedAt: now } })
  await tx.accountWallet.deleteMany({ where: wallet })
  await tx.session.deleteMany({ where: { accountId, account: { keyDigest: null, wallets: { none: {} } } } })
}

/** The nightly check of a smart wallet's last signature. If no node answers, it waits for the next night. */
export async function recheckOwner(
  context: Omit<Bureau, 'now'>,
  { network, address, message, signature }: WalletRow,
  asOf: Date,
): Promise<void> {
  const wallet = { network, address }
  const chain = contractChainOf(wallet)
  if (
    chain &&
    message &&
    signature &&
    (await askContract(context, chain, address, message, signature)) === false
  )
    await context.db.$transaction((tx) => forgetFormerOwner(tx, wallet, signature, asOf))
}
