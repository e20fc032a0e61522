import { Refusal } from '@/lib/core/errors'
import { readWalletId, type WalletId } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import { windowOf } from '@/lib/queries/demand'
import type { Edition } from '@/lib/queries/edition'
import { findWallet, type WalletView } from '@/lib/queries/wallet'

export async function requireWallet(db: Database, edition: Edition, given: WalletId): Promise<WalletView> {
  const id = readWalletId(given)
  if (typeof id === 'string') throw new Refusal(404, 'not_found', id)
  const wallet = await findWallet(db, edition, id)
  if (wallet) return wallet
  throw windowOf(edition, id.network)
    ? new Refusal(404, 'not_found', 'No service lists or quotes this wallet, and it was not seen paying one.')
    : new Refusal(404, 'not_read', 'The latest run read no payments on this network.')
}
