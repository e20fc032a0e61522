import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { createAccount, type Wallet } from './sessions'

export const MAX_ACCOUNT_WALLETS = 20

/** The account that a wallet signs in, which stays so until the transaction ends. */
export async function holderOf(tx: Queries, { network, address }: Wallet): Promise<string | null> {
  await lockName(tx, `wallet ${network} ${address}`)
  return (await tx.accountWallet.findFirst({ where: { network, address } }))?.accountId ?? null
}

/** The account that has a wallet. One that nobody has goes to the account offered, or else to a new one. */
export async function settleWallet(
  tx: Queries,
  wallet: Wallet,
  offered: string | null,
  now: Date,
): Promise<string> {
  const holder = await holderOf(tx, wallet)
  if (holder) return holder
  const accountId = offered ?? (await createAccount(tx, now))
  await lockName(tx, `wallets of ${accountId}`)
  if ((await tx.accountWallet.count({ where: { accountId } })) >= MAX_ACCOUNT_WALLETS) {
    throw new Refusal(
      409,
      'too_many_wallets',
      `An account may have ${MAX_ACCOUNT_WALLETS} wallets. Sign out, and this one gets an account of its own.`,
    )
  }
  await tx.accountWallet.create({ data: { ...wallet, accountId, addedAt: now } })
  return accountId
}
