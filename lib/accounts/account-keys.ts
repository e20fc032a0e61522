import { digestOf } from '@/lib/core/digest'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { createAccount, newSecret } from './sessions'

/** An account for someone with no wallet. Only the key's digest is stored, so it can be shown just once. */
export async function createKeyedAccount(
  db: Queries,
  now: Date,
): Promise<{ id: string; accountKey: string }> {
  const [id, accountKey] = [await createAccount(db, now), `assay_key_${newSecret()}`]
  await db.account.update({ where: { id }, data: { keyDigest: digestOf(accountKey) } })
  return { id, accountKey }
}

/** The id of the account that a key signs in. */
export async function requireKeyedAccount(db: Queries, accountKey: string): Promise<string> {
  const account = await db.account.findUnique({ where: { keyDigest: digestOf(accountKey) } })
  if (account) return account.id
  throw new Refusal(
    401,
    'bad_account_key',
    'No account has this key. Check that you copied all of it: it begins with assay_key_.',
  )
}
