// The USDC that one transaction sent to a wallet, as each chain tells it.
import type { Solana } from '@/lib/chain/solana'
import { messageOf } from '@/lib/core/errors'
import { BASE, SOLANA } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import { readTransfer } from '@/lib/protocols/evm/usdc-logs'
import { usdcAccountOf } from '@/lib/protocols/solana/accounts'
import { movementsIn } from '@/lib/protocols/solana/transfers'
import { logsOf } from './base'
import type { Nodes } from './nodes'
import type { Sent } from './records'

export async function sentOnBase({ base }: Nodes, transaction: string, recipient: string): Promise<Sent[]> {
  const transfers = (await logsOf(base, transaction))
    .flatMap((log) => readTransfer(log) ?? [])
    .filter((transfer) => transfer.recipient === recipient)
  return Promise.all(
    transfers.map(async ({ index, sender, amount, position }) => {
      const paidAt = new Date((await base.block(position)).at)
      return { network: BASE, transaction, index, payer: sender, amount, paidAt }
    }),
  )
}

/** The transaction must be finalized. What the wallet sent to itself is left out. */
export async function sentOnSolana(
  solana: Solana,
  transaction: string,
  recipient: string,
  now: Date,
): Promise<Sent[]> {
  const parsed = await solana.transaction(transaction)
  const paidAt = parsed.blockTime ? new Date(parsed.blockTime * 1000) : now
  try {
    return movementsIn(parsed, new Map(), new Map([[usdcAccountOf(recipient), recipient]]))
      .filter((movement) => movement.recipient === recipient && movement.sender !== recipient)
      .map(({ index, sender, amount }) => ({
        network: SOLANA,
        transaction,
        index,
        payer: sender,
        amount,
        paidAt,
      }))
  } catch (error) {
    throw new Halt('not_protocol', `transaction ${transaction} cannot be read: ${messageOf(error)}`)
  }
}
