import type { RpcPool } from '@/lib/chain/rpc'
import { Solana } from '@/lib/chain/solana'
import { chunked, uniqueBy } from '@/lib/core/collections'
import type { Conduits } from '@/lib/protocols/transfer'
import type { Batch, OpenScanner, Scanner, Tip, Watch } from '../scanner'
import { Reader } from './reader'
import { lastBlockBy } from './tip'
import { type Turn, Walk } from './walk'

const WALKS_AT_ONCE = 4
/** A batch ends with the turns that pass either. */
const PER_BATCH = { calls: 32, turns: 500 }
/** After this many wallets lost in a row, asking for more only wastes the night. */
const LOSSES_TO_GIVE_UP = 24

function batchOf(turns: Turn[]): Batch {
  const transfers = turns.flatMap((turn) => turn.transfers)
  return {
    transfers: uniqueBy(transfers, ({ transaction, index }) => `${transaction} ${index}`),
    progress: turns.map(({ progress }) => progress),
    problem: turns.findLast(({ problem }) => problem)?.problem?.message,
  }
}

class SolanaScanner implements Scanner {
  #reader: Reader | null = null

  constructor(
    private readonly solana: Solana,
    private readonly conduits: Conduits,
  ) {}

  get pool(): RpcPool {
    return this.solana.pool
  }

  async findTip(asOf: Date): Promise<Tip> {
    const { slot, at } = await lastBlockBy(this.solana, asOf.getTime())
    return { position: slot, hash: '', at }
  }

  /** A finalized slot is never replaced. */
  async isOnChain(): Promise<boolean> {
    return true
  }

  /** In rounds that give each watch one turn, so that a long history holds up no other. */
  async *read(watches: Watch[], tip: Tip): AsyncGenerator<Batch> {
    if (this.#reader?.tip.position !== tip.position)
      this.#reader = new Reader(this.solana, this.conduits, tip)
    const reader = this.#reader
    let walks = watches.map((watch) => new Walk(reader, watch))
    let losses = 0
    while (walks.length > 0) {
      // A caller that stopped in mid-round left some with a turn fewer.
      const round = chunked(
        walks.toSorted((one, other) => one.turns - other.turns),
        WALKS_AT_ONCE,
      )
      let turns: Turn[] = []
      let callsBefore = this.pool.calls
      for (const group of round) {
        const taken = await Promise.all(group.map((walk) => walk.turn()))
        turns.push(...taken)
        losses = taken.every(({ isLost }) => isLost) ? losses + taken.length : 0
        const isHopeless = losses >= LOSSES_TO_GIVE_UP
        const isFull = this.pool.calls - callsBefore >= PER_BATCH.calls || turns.length >= PER_BATCH.turns
        if (!isFull && !isHopeless && group !== round.at(-1)) continue
        yield batchOf(turns)
        if (isHopeless) throw taken[0]?.problem
        turns = []
        callsBefore = this.pool.calls
      }
      walks = walks.filter(({ isDone }) => !isDone)
    }
  }
}

export const openSolanaScanner: OpenScanner = (context, conduits) =>
  new SolanaScanner(new Solana(context), conduits)
