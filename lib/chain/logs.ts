import pLimit from 'p-limit'
import { type Hex, numberToHex } from 'viem'
import { z } from 'zod'
import { Halt } from '@/lib/core/verdicts'
import { namedCapIn } from '@/lib/protocols/rpc/faults'
import { type BlockRange, type Log, rpcLog } from '@/lib/protocols/rpc/logs'
import { RpcFailure, type RpcPool } from './rpc'

const WIDTH = { first: 2000, most: 1_000_000 }
const REQUESTS_AT_ONCE = 4
const REQUESTS_PER_PAGE = 16
/** After this many ranges lost in a row, asking for more only wastes the night. */
const LOSSES_TO_GIVE_UP = 24
/** geth takes no more in one topic position. */
export const MAX_ALTERNATIVES = 1000

export interface LogFilter {
  address: string | string[]
  topics: (Hex | Hex[] | null)[]
}

export interface Gap extends BlockRange {
  problem: string
}

/** Every block that was asked for is either in a gap or has all its logs here, in the chain's order. */
export interface LogPage {
  logs: Log[]
  gaps: Gap[]
}

/** How many blocks one node is asked for at a time. */
interface Reach {
  width: number
  cap: number
  growth: number
}

const logList = z.array(rpcLog)

/** Reads logs in ranges that it fits to each node's refusals. What it cannot read it reports, and goes on. */
export class LogReader {
  readonly #reaches = new Map<number, Reach>()
  readonly #slots = pLimit(REQUESTS_AT_ONCE)
  #losses = 0
  #lastProblem = ''

  constructor(private readonly pool: RpcPool) {}

  /** About as many blocks as are worth reading between two commits. */
  get pageWidth(): number {
    return this.#reach().width * REQUESTS_PER_PAGE
  }

  /** True once the nodes have failed for so long that every further range is given as a gap. */
  get hasGivenUp(): boolean {
    return this.#losses >= LOSSES_TO_GIVE_UP
  }

  tryAfresh(): void {
    this.#losses = 0
  }

  async read(filter: LogFilter, range: BlockRange): Promise<LogPage> {
    // A node takes an empty list of alternatives to mean any.
    const matchesNothing = [filter.address, ...filter.topics].some((one) => one?.length === 0)
    if (matchesNothing || range.from > range.to) return { logs: [], gaps: [] }
    const page = await this.#readRange(filter, range)
    page.logs.sort((one, other) => one.blockNumber - other.blockNumber || one.logIndex - other.logIndex)
    return page
  }

  async #readRange(filter: LogFilter, { from, to }: BlockRange): Promise<LogPage> {
    const answer = await this.#slots(() => this.#ask(filter, { from, to }))
    if (typeof answer !== 'number') return answer
    const parts = Array.from(
      { length: Math.ceil((to - from + 1) / answer) },
      (_, index) => from + index * answer,
    )
    const pages = await Promise.all(
      parts.map((start) => this.#readRange(filter, { from: start, to: Math.min(start + answer - 1, to) })),
    )
    return { logs: pages.flatMap(({ logs }) => logs), gaps: pages.flatMap(({ gaps }) => gaps) }
  }

  /** The range's page, or the smaller width to cut it into. */
  async #ask(filter: LogFilter, range: BlockRange): Promise<LogPage | number> {
    const width = range.to - range.from + 1
    const lost = (): LogPage => ({ logs: [], gaps: [{ ...range, problem: this.#lastProblem }] })
    if (this.hasGivenUp) return lost()
    if (width > this.#reach().width) return this.#reach().width
    try {
      const logs = await this.#fetch(filter, range)
      const reach = this.#reach()
      if (width === reach.width) reach.width = Math.min(Math.ceil(width * reach.growth), reach.cap)
      this.#losses = 0
      return { logs, gaps: [] }
    } catch (error) {
      if (!(error instanceof Halt)) throw error
      const fault = error instanceof RpcFailure ? error.fault : null
      if (fault === 'range' && width > 1) return this.#narrow(width, error.message)
      this.#losses++
      this.#lastProblem = error.message
      // Some nodes time out, or fail in words that we do not know, on a range that is merely too wide.
      return width > WIDTH.first ? this.#narrow(width, '') : lost()
    }
  }

  async #fetch(filter: LogFilter, { from, to }: BlockRange): Promise<Log[]> {
    const params = [{ ...filter, fromBlock: numberToHex(from), toBlock: numberToHex(to) }]
    const { data } = logList.safeParse(
      await this.pool.request('eth_getLogs', params, { canNarrow: from < to }),
    )
    if (!data) throw new Halt('not_protocol', "the node's logs are malformed")
    return data.filter(({ removed, blockNumber }) => !removed && blockNumber >= from && blockNumber <= to)
  }

  /** Always gives less than was refused, since a provider may advise the very range that it has just refused. */
  #narrow(refused: number, refusal: string): number {
    const reach = this.#reach()
    const cap = namedCapIn(refusal) ?? Infinity
    if (cap < refused) reach.cap = cap
    const width = cap < refused ? cap : Math.ceil(refused / 2)
    reach.width = Math.min(reach.width, width)
    reach.growth = 1.05
    return width
  }

  #reach(): Reach {
    const reach = this.#reaches.get(this.pool.node) ?? { width: WIDTH.first, cap: WIDTH.most, growth: 2 }
    this.#reaches.set(this.pool.node, reach)
    return reach
  }
}
