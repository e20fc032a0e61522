import pLimit from 'p-limit'
import { Evm } from '@/lib/chain/evm'
import { MAX_ALTERNATIVES } from '@/lib/chain/logs'
import type { RpcContext, RpcPool } from '@/lib/chain/rpc'
import { chunked, groupBy } from '@/lib/core/collections'
import { BASE, EVM_ADDRESS, USDC } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { Span } from '@/lib/graph/coverage'
import { type LoggedTransfer, readTransfer, TRANSFER, topicOf } from '@/lib/protocols/evm/usdc-logs'
import { type BlockRange, type Log, rangeWithout } from '@/lib/protocols/rpc/logs'
import type { Conduits, Transfer } from '@/lib/protocols/transfer'
import type { Batch, OpenScanner, Scanner, Tip, Watch } from '../scanner'
import { gradeAlone, gradeTogether } from './grader'
import { type Backlog, takePage } from './pages'

const HEADERS_AT_ONCE = 4
/** A page is held in memory, so it starts small and grows only while it stays light. */
const PAGE = { firstBlocks: 2000, transfers: 10_000 }

/** The last block by each time that a watch starts or ends at, or -1. */
type LastBlocks = Record<number, number>

/** Watches of one kind can share a filter. */
function kindOf({ role, direction }: Watch): string {
  return `${role === 'seller'} ${direction}`
}

class BaseScanner implements Scanner {
  readonly #evm: Evm

  constructor(
    context: RpcContext,
    private readonly conduits: Conduits,
  ) {
    this.#evm = new Evm(context, BASE)
  }

  get pool(): RpcPool {
    return this.#evm.pool
  }

  async findTip(asOf: Date): Promise<Tip> {
    const block = await this.#evm.lastBlockBy(asOf.getTime(), await this.#evm.finalized())
    if (!block) throw new Halt('not_found', 'the chain has no block as old as this run')
    return { position: block.number, hash: block.hash, at: block.at }
  }

  async isOnChain(tip: Tip): Promise<boolean> {
    const ask = async (): Promise<boolean | null> => {
      const block = await this.#evm.findBlock(tip.position)
      if (block) return block.hash === tip.hash
      // A node that merely lags is no reason to throw away what was read.
      return (await this.#evm.finalized()).at >= tip.at ? false : null
    }
    const answer = (await this.pool.canvass(ask, (known) => known !== null)).at(-1)
    if (answer == null) throw new Halt('not_found', `no node has reached block ${tip.position}`)
    return answer
  }

  async *read(watches: Watch[], tip: Tip, state: unknown): AsyncGenerator<Batch> {
    const block = { number: tip.position, hash: tip.hash, at: tip.at }
    this.#evm.pin(block)
    const lastBlocks: LastBlocks = { ...(state as LastBlocks | null) }
    for (const time of watches.flatMap(({ since, until = tip.at }) => [since, until]))
      lastBlocks[time] ??= (await this.#evm.lastBlockBy(time, block))?.number ?? -1

    for (const alike of groupBy(watches, kindOf).values()) {
      const backlogs = alike.map((watch): Backlog => {
        const wanted = {
          from: (lastBlocks[watch.since] ?? -1) + 1,
          to: lastBlocks[watch.until ?? tip.at] ?? -1,
        }
        return { watch, missing: EVM_ADDRESS.test(watch.address) ? rangeWithout(wanted, watch.spans) : [] }
      })
      for await (const batch of this.#readAlike(backlogs)) yield { ...batch, state: lastBlocks }
    }
  }

  grade(transfer: Transfer): Promise<Transfer> {
    return gradeAlone(this.#evm, transfer, this.conduits)
  }

  /** Groups take a page each in turn, so that when calls run out it is the oldest days that every group lacks. */
  async *#readAlike(backlogs: Backlog[]): AsyncGenerator<Batch> {
    const { logs } = this.#evm
    // New watches go together, so that the rest need not share their long way back.
    const oldestOf = ({ missing }: Backlog): number => missing[0]?.from ?? Number.MAX_SAFE_INTEGER
    const sorted = backlogs.toSorted((one, other) => oldestOf(other) - oldestOf(one))
    const turns = chunked(sorted, MAX_ALTERNATIVES).map((group) => ({ group, width: PAGE.firstBlocks }))
    logs.tryAfresh()
    for (const turn of turns) {
      const width = Math.min(turn.width, logs.pageWidth)
      const page = logs.hasGivenUp ? null : takePage(turn.group, width)
      if (page) {
        const batch = await this.#readPage(page.watches, page.range)
        turns.push({
          ...turn,
          width: batch.transfers.length > PAGE.transfers ? Math.ceil(width / 2) : width * 4,
        })
        yield batch
      } else {
        const progress = turn.group.map(({ watch }) => ({
          watch,
          spans: [],
          isDone: watch.until === undefined,
        }))
        yield { transfers: [], progress }
      }
    }
  }

  async #readPage(watches: Watch[], range: BlockRange): Promise<Batch> {
    const { role, direction } = watches[0] as Watch
    const addresses = watches.map(({ address }) => topicOf(address))
    const topics = direction === 'in' ? [TRANSFER, null, addresses] : [TRANSFER, addresses]
    const page = await this.#evm.logs.read({ address: USDC[BASE], topics }, range)
    const logged = page.logs.flatMap((log) => readTransfer(log) ?? [])
    const graded =
      role === 'seller' && direction === 'in'
        ? await gradeTogether(this.#evm, logged, this.conduits)
        : { transfers: logged, gaps: [] }

    const gaps = [...page.gaps, ...graded.gaps]
    const whole = rangeWithout(range, gaps)
    const spans = await Promise.all(whole.map((part) => this.#spanOf(part)))
    const kept = graded.transfers.filter(({ position }) =>
      whole.some(({ from, to }) => position >= from && position <= to),
    )
    return {
      transfers: await this.#timed(kept, page.logs),
      progress: watches.map((watch) => ({ watch, spans, isDone: false })),
      problem: gaps[0]?.problem,
    }
  }

  async #spanOf({ from, to }: BlockRange): Promise<Span> {
    const since = from === 0 ? 0 : (await this.#evm.block(from - 1)).at
    return { from, to, since, until: (await this.#evm.block(to)).at }
  }

  #timed(transfers: LoggedTransfer[], logs: Log[]): Promise<Transfer[]> {
    const given = new Map(
      logs.map(({ blockNumber, blockTimestamp }) => [blockNumber, 1000 * (blockTimestamp ?? 0)]),
    )
    return pLimit(HEADERS_AT_ONCE).map(transfers, async (transfer) => ({
      ...transfer,
      at: given.get(transfer.position) || (await this.#evm.block(transfer.position)).at,
    }))
  }
}

export const openBaseScanner: OpenScanner = (context, conduits) => new BaseScanner(context, conduits)
