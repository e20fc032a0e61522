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
import { Grader } from './grader'
import { type Backlog, takePage } from './pages'

const HEADERS_AT_ONCE = 4
/** A page is held in memory, so it starts small and grows only while it stays light. */
const PAGE = { firstBlocks: 2000, transfers: 10_000 }

/** The first block after each time that a watch starts from. */
type FirstBlocks = Record<number, number>

/** Watches of one kind can share a filter. */
function kindOf({ role, direction }: Watch): string {
  return `${role === 'seller'} ${direction}`
}

class BaseScanner implements Scanner {
  readonly #evm: Evm
  readonly #grader: Grader

  constructor(context: RpcContext, conduits: Conduits) {
    this.#evm = new Evm(context, BASE)
    this.#grader = new Grader(this.#evm, conduits)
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
    const firstBlocks: FirstBlocks = { ...(state as FirstBlocks | null) }
    for (const { since } of watches)
      firstBlocks[since] ??= ((await this.#evm.lastBlockBy(since, block))?.number ?? -1) + 1

    for (const alike of groupBy(watches, kindOf).values()) {
      const backlogs = alike.map((watch): Backlog => {
        const wanted = { from: firstBlocks[watch.since] ?? 0, to: tip.position }
        return { watch, missing: EVM_ADDRESS.test(watch.address) ? rangeWithout(wanted, watch.spans) : [] }
      })
      // New watches go together, so that the rest need not share their long way back.
      backlogs.sort(
        (one, other) => (other.missing[0]?.from ?? tip.position) - (one.missing[0]?.from ?? tip.position),
      )
      for (const group of chunked(backlogs, MAX_ALTERNATIVES))
        for await (const batch of this.#readGroup(group)) yield { ...batch, state: firstBlocks }
    }
  }

  async *#readGroup(backlogs: Backlog[]): AsyncGenerator<Batch> {
    const { logs } = this.#evm
    let hasRead = false
    logs.tryAfresh()
    for (let width = PAGE.firstBlocks; ; ) {
      width = Math.min(width, logs.pageWidth)
      const page = takePage(backlogs, width)
      if (!page) break
      const batch = await this.#readPage(page.watches, page.range)
      width = batch.transfers.length > PAGE.transfers ? Math.ceil(width / 2) : width * 4
      hasRead ||= batch.progress.some(({ spans }) => spans.length > 0)
      yield batch
      // A node that has given nothing is down. One that stops halfway may only lack the older blocks.
      if (logs.hasGivenUp && !hasRead) throw new Halt('server_error', batch.problem)
      if (logs.hasGivenUp) break
    }
    yield { transfers: [], progress: backlogs.map(({ watch }) => ({ watch, spans: [], isDone: true })) }
  }

  async #readPage(watches: Watch[], range: BlockRange): Promise<Batch> {
    const { role, direction } = watches[0] as Watch
    const addresses = watches.map(({ address }) => topicOf(address))
    const topics = direction === 'in' ? [TRANSFER, null, addresses] : [TRANSFER, addresses]
    const page = await this.#evm.logs.read({ address: USDC[BASE], topics }, range)
    const logged = page.logs.flatMap((log) => readTransfer(log) ?? [])
    const graded =
      role === 'seller' && direction === 'in'
        ? await this.#grader.grade(logged)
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
