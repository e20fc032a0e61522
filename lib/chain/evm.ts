import { createPublicClient, custom, numberToHex, type PublicClient } from 'viem'
import { z } from 'zod'
import { dig } from '@/lib/core/json'
import type { EvmChain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import { quantity } from '@/lib/protocols/rpc/logs'
import { LogReader } from './logs'
import { type RpcContext, RpcPool } from './rpc'

export const MULTICALL3 = '0xca11bde05977b3631167028862be2a173976ca11'

export interface Block {
  number: number
  hash: string
  /** In milliseconds. */
  at: number
}

type Tag = 'finalized' | 'latest'

const header = z.object({ number: quantity, hash: z.string().max(66), timestamp: quantity })

/** An EVM chain, through the operator's nodes. It remembers headers, so make one for each piece of work. */
export class Evm {
  readonly pool: RpcPool
  readonly logs: LogReader
  /** Its errors wrap ours: see `rpcFailureIn`. */
  readonly client: PublicClient
  readonly #blocks = new Map<number, Promise<Block>>()

  constructor(context: RpcContext, chain: EvmChain) {
    this.pool = new RpcPool(context, chain)
    this.pool.require(async (call) =>
      `eip155:${Number(await call('eth_chainId'))}` === chain ? null : 'it serves another chain',
    )
    this.logs = new LogReader(this.pool)
    const request = ({ method, params }: { method: string; params?: unknown }): Promise<unknown> =>
      this.pool.request(method, params)
    // CCIP-Read would let a contract make viem fetch any URL, past our guard.
    this.client = createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false })
  }

  /** The block as the node has it now, or null if it has none. */
  async findBlock(which: number | Tag): Promise<Block | null> {
    const tag = typeof which === 'string' ? which : numberToHex(which)
    const answer = await this.pool.request('eth_getBlockByNumber', [tag, false])
    if (answer === null) return null
    const { data } = header.safeParse(answer)
    if (!data) throw new Halt('not_protocol', 'a block has no number, hash or time')
    return { number: data.number, hash: data.hash, at: data.timestamp * 1000 }
  }

  block(number: number): Promise<Block> {
    const block = this.#blocks.get(number) ?? this.#existing(number)
    this.#blocks.set(number, block)
    block.catch(() => this.#blocks.delete(number))
    return block
  }

  finalized(): Promise<Block> {
    return this.#existing('finalized')
  }

  latest(): Promise<Block> {
    return this.#existing('latest')
  }

  /** The last block up to `latest` that was made by this time. Searched for, since block times change. */
  async lastBlockBy(time: number, latest: Block): Promise<Block | null> {
    if (latest.at <= time) return latest
    // Striding back from the tip spares a node that has dropped its oldest headers.
    let [after, before] = [latest, latest]
    for (let stride = 1024; before.at > time; stride *= 4) {
      if (before.number === 0) return null
      after = before
      before = await this.block(Math.max(0, latest.number - stride))
    }
    while (after.number - before.number > 1) {
      const middle = await this.block(Math.floor((after.number + before.number) / 2))
      if (middle.at > time) after = middle
      else before = middle
    }
    return before
  }

  /** Uses only nodes that have this very block. One that lags would answer for it with no logs, and no error. */
  pin({ number, hash }: Pick<Block, 'number' | 'hash'>): void {
    this.pool.require(async (call) =>
      dig(await call('eth_getBlockByNumber', [numberToHex(number), false]), 'hash') === hash
        ? null
        : `it does not have block ${number} as we read it`,
    )
  }

  async #existing(which: number | Tag): Promise<Block> {
    const block = await this.findBlock(which)
    if (!block) throw new Halt('not_found', `the node has no block ${which}`)
    return block
  }
}
