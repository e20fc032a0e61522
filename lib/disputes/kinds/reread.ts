import { z } from 'zod'
import { Evm } from '@/lib/chain/evm'
import type { RpcContext } from '@/lib/chain/rpc'
import { Solana } from '@/lib/chain/solana'
import { formatUsdc } from '@/lib/core/money'
import { BASE } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { TargetOf } from '@/lib/policy/targets'
import { readTransfer } from '@/lib/protocols/evm/usdc-logs'
import { rpcLog } from '@/lib/protocols/rpc/logs'
import { movementsIn } from '@/lib/protocols/solana/transfers'
import type { Transfer } from '@/lib/protocols/transfer'
import type { Fact, Remeasurement } from './kind'

const TRANSFERS_NAMED = 3
const receipt = z.object({ logs: z.array(rpcLog) }).nullable()

type Dealing = Pick<TargetOf<'exclusion'>, 'network' | 'wallet' | 'payer'>

/** Null if the node does not have the transaction. */
type Reader = (transaction: string) => Promise<Pick<Transfer, 'sender' | 'recipient' | 'amount'>[] | null>

function baseReader(context: RpcContext): Reader {
  const { pool } = new Evm(context, BASE)
  return async (hash) => {
    const { success, data } = receipt.safeParse(await pool.request('eth_getTransactionReceipt', [hash]))
    if (!success) throw new Halt('not_protocol', "the node's receipt is malformed")
    return data?.logs.flatMap((log) => readTransfer(log) ?? []) ?? null
  }
}

function solanaReader(context: RpcContext): Reader {
  const solana = new Solana(context)
  return (signature) =>
    solana.transaction(signature).then(
      (parsed) => movementsIn(parsed, new Map(), new Map()),
      (error: unknown) => {
        if (error instanceof Halt && error.reason === 'not_found') return null
        throw error
      },
    )
}

function describe(transfers: Awaited<ReturnType<Reader>>, { wallet, payer }: Dealing): string {
  if (!transfers) return 'The node does not have it.'
  const nameOf = (address: string): string =>
    ({ [payer]: 'the payer', [wallet]: 'the seller' })[address] ?? address
  const named = transfers
    .slice(0, TRANSFERS_NAMED)
    .map(
      ({ amount, sender, recipient }) =>
        `${formatUsdc(String(amount))} from ${nameOf(sender)} to ${nameOf(recipient)}`,
    )
  const more = transfers.length > named.length ? [`and ${transfers.length - named.length} more`] : []
  return [...named, ...more].join('\n') || 'It moves no USDC.'
}

/** Reads transactions from the chain again, and says what USDC each moved. */
export async function reread(
  context: RpcContext,
  dealing: Dealing,
  transactions: string[],
): Promise<Remeasurement> {
  const read = dealing.network === BASE ? baseReader(context) : solanaReader(context)
  const found = await Promise.all(transactions.map(read))
  const moving = found.filter((transfers) => transfers?.length).length
  return {
    text: `Read from the chain again, ${moving} of ${transactions.length} cited transactions moved USDC.`,
    facts: found.map(
      (transfers, index): Fact => ['Transaction', `${describe(transfers, dealing)}\n${transactions[index]}`],
    ),
  }
}
