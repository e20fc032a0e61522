import { createAccount, type Wallet } from '@/lib/accounts/sessions'
import { UsageError } from '@/lib/core/errors'
import { EVM_ADDRESS, EVM_CHAINS, networkId, SOLANA } from '@/lib/core/networks'
import { cleanText } from '@/lib/core/text'
import type { Database, Queries } from '@/lib/db/client'
import { line, readPastedAddress, unwrap } from '@/lib/policy/fields'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'

const reviewerName = line(1, 80)

export interface Reviewer {
  /** Its account's. */
  id: string
  name: string
  listedAt: Date
  wallets: Wallet[]
}

/** A bare EVM address is a plain key's. A smart wallet holds its address on one chain, which goes before it. */
function readWallet(who: string): Wallet {
  const address = readPastedAddress(who)
  if (!address)
    throw new UsageError(
      `A reviewer is a wallet's address or an account id. "${cleanText(who, 80)}" is neither.`,
    )
  if (!EVM_ADDRESS.test(address)) return { network: SOLANA, address }
  const prefix = /^(\w+(?::\d+)?):0x/i.exec(who)?.[1]
  if (prefix === undefined) return { network: ANY_EVM_CHAIN, address }
  const network = EVM_CHAINS.find((chain) => chain === networkId(prefix.toLowerCase()))
  if (!network) throw new UsageError(`A smart wallet's network is one of ${EVM_CHAINS.join(', ')}.`)
  return { network, address }
}

/** The id of the account that is meant, or else the wallet that has yet to sign in. */
async function identify(db: Queries, pasted: string): Promise<string | Wallet> {
  const who = unwrap(pasted)
  if (/^acct_\w{1,64}$/.test(who)) {
    if (await db.account.findUnique({ where: { id: who } })) return who
    throw new UsageError(`There is no account ${who}.`)
  }
  const wallet = readWallet(who)
  const known = await db.accountWallet.findMany({ where: { address: wallet.address } })
  const held = known.find(({ network }) => network === wallet.network || network === ANY_EVM_CHAIN)
  if (!held && known[0] && wallet.network === ANY_EVM_CHAIN)
    throw new UsageError(
      `That is a smart wallet. Give its network too: ${known[0].network}:${wallet.address}`,
    )
  return held?.accountId ?? wallet
}

async function accountFor(db: Queries, who: string, now: Date): Promise<string> {
  const found = await identify(db, who)
  if (typeof found === 'string') return found
  const accountId = await createAccount(db, now)
  await db.accountWallet.create({ data: { ...found, accountId, addedAt: now } })
  return accountId
}

/** Names a reviewer, or renames one. No two share a name, so that an appeal is seen to go to another. */
export async function nameReviewer(
  db: Database,
  given: { who: string; name: string },
  now: Date,
): Promise<{ id: string; name: string }> {
  const { data: name, error } = reviewerName.safeParse(given.name)
  if (error) throw new UsageError(`A reviewer's name ${error.issues[0]?.message}.`)
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE reviewers IN SHARE ROW EXCLUSIVE MODE`
    const accountId = await accountFor(tx, given.who, now)
    if (await tx.reviewer.findFirst({ where: { name, removedAt: null, accountId: { not: accountId } } }))
      throw new UsageError(`Another reviewer is named ${name}.`)
    await tx.reviewer.updateMany({ where: { accountId, removedAt: { not: null } }, data: { listedAt: now } })
    await tx.reviewer.upsert({
      where: { accountId },
      create: { accountId, name, listedAt: now },
      update: { name, removedAt: null },
    })
    return { id: accountId, name }
  })
}

/** Gives their name. Their rulings stay. */
export async function removeReviewer(db: Queries, who: string, now: Date): Promise<string> {
  const accountId = await identify(db, who)
  const [removed] =
    typeof accountId === 'string'
      ? await db.reviewer.updateManyAndReturn({
          where: { accountId, removedAt: null },
          data: { removedAt: now },
        })
      : []
  if (!removed) throw new UsageError(`${cleanText(who, 80)} is not a reviewer.`)
  return removed.name
}

/** Those who are named now. */
export async function loadReviewers(db: Queries): Promise<Reviewer[]> {
  const rows = await db.reviewer.findMany({
    where: { removedAt: null },
    include: { account: { include: { wallets: true } } },
    orderBy: { name: 'asc' },
  })
  return rows.map(({ account: { id, wallets }, name, listedAt }) => ({ id, name, listedAt, wallets }))
}
