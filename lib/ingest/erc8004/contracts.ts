import { decodeFunctionResult, encodeFunctionData, type Hex, isHex, multicall3Abi, numberToHex } from 'viem'
import { Evm, MULTICALL3 } from '@/lib/chain/evm'
import { type RpcContext, RpcFailure } from '@/lib/chain/rpc'
import { chunked } from '@/lib/core/collections'
import type { EvmChain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { Call } from '@/lib/protocols/erc8004/registry'

const CALLS_PER_BATCH = 500
/** Past this many calls that fail even alone, the fault is the node's and not some agent's. */
const MOST_UNANSWERED = 8
/** The most that one request can cost at one node: its check and itself, each with its retries. */
const TRIES_PER_NODE = 8

/** Null for a call that is too heavy for the node even alone. */
type Answer = { success: boolean; returnData: Hex } | null

export class BudgetSpent extends Halt {
  override name = 'BudgetSpent'

  constructor() {
    super('host_budget')
    this.message = 'ASSAY_RPC_BUDGET was spent'
  }
}

function decoded<Result>(decode: () => Result): Result {
  try {
    return decode()
  } catch {
    throw new Halt('not_protocol', "the registry's answer is not what its interface promises")
  }
}

function isTooHeavy({ fault, message }: RpcFailure): boolean {
  return fault === 'revert' || /\bgas\b|OutOfGas/i.test(message)
}

/** Reads contracts at one block, in batches. Unlike viem's `multicall`, it never gives an outage as a revert. */
export class Contracts {
  readonly evm: Evm
  readonly #allowance: number
  #unanswered = 0

  constructor(
    context: RpcContext & { chain: EvmChain },
    public block: number,
    private readonly earlierCalls: number,
  ) {
    const { rpcBudget, rpcUrls } = context.config
    this.evm = new Evm(context, context.chain)
    this.#allowance = rpcBudget - TRIES_PER_NODE * rpcUrls[context.chain].length
  }

  /** Requests that the sweep has sent so far. */
  get calls(): number {
    return this.earlierCalls + this.evm.pool.calls
  }

  requireBudget(): void {
    if (this.calls >= this.#allowance) throw new BudgetSpent()
  }

  /** What each call returns, or null where it is too heavy to be answered. A revert is a failure. */
  async read<Result>(calls: Call<Result>[]): Promise<(Result | null)[]> {
    const results: (Result | null)[] = []
    for (const batch of chunked(calls, CALLS_PER_BATCH)) {
      const answers = await this.ask(batch)
      for (const [index, { decode }] of batch.entries()) {
        const answer = answers[index]
        if (answer && !answer.success) throw new Halt('not_protocol', 'the registry refused a call')
        results.push(answer ? decoded(() => decode(answer.returnData)) : null)
      }
    }
    return results
  }

  /** One batch, halved until the node can answer it. */
  async ask(calls: Call<unknown>[]): Promise<readonly Answer[]> {
    const [only] = calls
    if (only && calls.length === 1) return [await this.#askAlone(only)]
    const answers = await this.#askTogether(calls)
    if (answers) return answers
    const half = Math.ceil(calls.length / 2)
    return [...(await this.ask(calls.slice(0, half))), ...(await this.ask(calls.slice(half)))]
  }

  async #askTogether(calls: Call<unknown>[]): Promise<readonly Answer[] | null> {
    const method = { abi: multicall3Abi, functionName: 'aggregate3' } as const
    const batch = calls.map(({ target, data }) => ({ target, allowFailure: true, callData: data }))
    try {
      const data = await this.#call(MULTICALL3, encodeFunctionData({ ...method, args: [batch] }), true)
      // A private chain may have no Multicall3.
      if (data === '0x') return null
      const answers = decoded(() => decodeFunctionResult({ ...method, data }))
      // A call that runs out of gas fails with no reason, and so do all after it.
      const isWhole = answers.every(({ success, returnData }) => success || returnData !== '0x')
      return isWhole && answers.length === calls.length ? answers : null
    } catch (error) {
      if (error instanceof RpcFailure && (error.fault === 'range' || isTooHeavy(error))) return null
      throw error
    }
  }

  async #askAlone({ target, data }: Call<unknown>): Promise<Answer> {
    try {
      return { success: true, returnData: await this.#call(target, data, false) }
    } catch (error) {
      if (!(error instanceof RpcFailure) || !isTooHeavy(error)) throw error
      if (isHex(error.data) && error.data !== '0x') return { success: false, returnData: error.data }
      if (++this.#unanswered > MOST_UNANSWERED) throw error
      return null
    }
  }

  async #call(to: Hex, data: Hex, canNarrow: boolean): Promise<Hex> {
    this.requireBudget()
    const params = [{ to, data }, numberToHex(this.block)]
    const result = await this.evm.pool.request('eth_call', params, { canNarrow })
    if (!isHex(result)) throw new Halt('not_protocol', "the node's answer to a call is not hex")
    return result
  }
}
