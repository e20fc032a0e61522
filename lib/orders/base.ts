// What our own node says of a payment on Base. One counts once it is in a sealed block: see docs/checkout.md.
import { encodeFunctionData, type Hex, numberToHex, parseAbi } from 'viem'
import { z } from 'zod'
import type { Block, Evm } from '@/lib/chain/evm'
import { BASE, USDC } from '@/lib/core/networks'
import { MINUTE_MS } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import { AUTHORIZATION_USED, readTransfer, topicOf } from '@/lib/protocols/evm/usdc-logs'
import { type Log, quantity, rpcLog } from '@/lib/protocols/rpc/logs'
import type { Authorization, Sent } from './records'

/** How long past its end an authorization is still looked for. A node's logs can trail its state. */
const MARGIN_MS = { unspent: MINUTE_MS, spent: 30 * MINUTE_MS }

const usdcAbi = parseAbi(['function authorizationState(address, bytes32) view returns (bool)'])
const receiptSchema = z.object({ status: quantity, logs: z.array(rpcLog) }).nullable()

type Nonce = Pick<Authorization, 'payer' | 'nonce'>

/**
 * Whether USDC has marked the nonce as used or cancelled. One URL may be many nodes, and one that trails refuses
 * a block that it lacks, so name a block only where a stale answer would do harm.
 */
export async function isSpent(
  base: Evm,
  { payer, nonce }: Nonce,
  block: Block | null = null,
): Promise<boolean> {
  const data = encodeFunctionData({ abi: usdcAbi, args: [payer as Hex, nonce as Hex] })
  const answer = await base.pool.request('eth_call', [
    { to: USDC[BASE], data },
    block ? numberToHex(block.number) : 'latest',
  ])
  if (typeof answer !== 'string' || !/^0x0{63}[01]$/.test(answer))
    throw new Halt('not_protocol', "the node's answer is not USDC's")
  return answer.endsWith('1')
}

/** The logs of a transaction that succeeded. One that failed or is unknown has none. */
export async function logsOf(base: Evm, transaction: string): Promise<Log[]> {
  const { data, success } = receiptSchema.safeParse(
    await base.pool.request('eth_getTransactionReceipt', [transaction]),
  )
  if (!success) throw new Halt('not_protocol', "the node's receipt is malformed")
  return data?.status === 1 ? data.logs : []
}

async function findUse(base: Evm, authorization: Authorization, head: Block): Promise<Log | null> {
  const { payer, nonce, fromBlock, validBefore } = authorization
  // However long we were away, it can only have been used while it was valid.
  const last = await base.lastBlockBy(validBefore.getTime(), head)
  const { logs, gaps } = await base.logs.read(
    { address: USDC[BASE], topics: [AUTHORIZATION_USED, topicOf(payer), nonce as Hex] },
    { from: Number(fromBlock), to: last?.number ?? 0 },
  )
  if (logs.length === 0 && gaps[0]) throw new Halt('server_error', gaps[0].problem)
  return logs[0] ?? null
}

/** The payment that an authorization made, `void` if it never will make one, or `undecided`. */
export async function outcomeOf(
  base: Evm,
  authorization: Authorization,
  treasury: string | null,
): Promise<Sent | 'void' | 'undecided'> {
  const { payer, nonce, validBefore } = authorization
  const head = await base.latest()
  const hasLapsedBy = (marginMs: number): boolean => head.at > validBefore.getTime() + marginMs
  const hasBeenSpent = await isSpent(base, authorization, hasLapsedBy(MARGIN_MS.unspent) ? head : null)
  const use = hasBeenSpent ? await findUse(base, authorization, head) : null
  if (!use) return hasLapsedBy(hasBeenSpent ? MARGIN_MS.spent : MARGIN_MS.unspent) ? 'void' : 'undecided'

  const logs = await logsOf(base, use.transactionHash)
  const topics = [AUTHORIZATION_USED, topicOf(payer), nonce].join()
  const at = logs.findIndex((log) => log.address === USDC[BASE] && log.topics.join() === topics)
  // USDC logs an authorization's transfer directly after it.
  const next = at < 0 ? undefined : logs[at + 1]
  if (!next) throw new Halt('not_found', "the node's receipt does not show what its logs do")
  const transfer = readTransfer(next)
  // A payer can sign away one nonce twice, and let the other signature win.
  if (transfer?.sender !== payer || transfer.recipient !== treasury) return 'void'
  const { transaction, index, amount, position } = transfer
  return {
    network: BASE,
    transaction,
    index,
    payer,
    amount,
    paidAt: new Date((await base.block(position)).at),
  }
}
