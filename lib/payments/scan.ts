import { type RpcContext, rpcFailureIn } from '@/lib/chain/rpc'
import { BASE, SOLANA } from '@/lib/core/networks'
import type { Run } from '@/lib/core/run'
import { cleanText, formatCount } from '@/lib/core/text'
import { formatTime, MINUTE_MS } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import type { Database, Prisma } from '@/lib/db/client'
import type { Conduits } from '@/lib/protocols/transfer'
import { openBaseScanner } from './base/scanner'
import { loadConduits } from './conduits'
import { markBusy, reviewBusy, wantCounterparties, wantPayers, wantSellers } from './frontier'
import { loadSellers, type PaymentNetwork } from './market'
import type { Batch, OpenScanner, Scanner, Tip } from './scanner'
import { openSolanaScanner } from './solana/scanner'
import { findNewestTip, isRecent, rewindIfReplaced } from './tips'
import { historyStart, pruneTransfers, storeTransfers } from './transfers'
import { dropIdleWatches, loadUnread, storeProgress } from './watches'

const SCANNERS: Record<PaymentNetwork, OpenScanner> = { [BASE]: openBaseScanner, [SOLANA]: openSolanaScanner }
const STRETCH_MS = 10 * MINUTE_MS

export interface PaymentContext extends RpcContext {
  db: Database
}

type Row = Prisma.ScanGetPayload<object>

/** One stretch of work on a run's scan of one network. All that it learns is in the database, so any can be the last. */
class Stretch {
  readonly #endsAt = Date.now() + STRETCH_MS
  readonly #scanner: Scanner
  readonly #callsBefore: number
  #hasPayers = false

  constructor(
    private readonly context: PaymentContext,
    private readonly run: Run,
    private readonly conduits: Conduits,
    private row: Row,
    private readonly onProgress: (calls: number) => void,
  ) {
    this.#scanner = SCANNERS[row.network as PaymentNetwork](context, conduits)
    this.#callsBefore = row.calls
  }

  get #calls(): number {
    return this.#callsBefore + this.#scanner.pool.calls
  }

  /** Says whether the scan has ended. */
  async work(): Promise<boolean> {
    const { db, config, signal } = this.context
    try {
      await rewindIfReplaced(db, this.row.network, this.#scanner)
      await this.#save({})
      const tip =
        (this.row.tip as unknown as Tip | null) ?? (await findNewestTip(this.#scanner, this.run.asOf))
      await this.#save({ tip: { ...tip } })
      while (await this.#readSome(tip)) {
        if (this.#calls >= config.rpcBudget)
          return this.#end(
            `It spent its budget of ${formatCount(config.rpcBudget)} calls, and goes on in the next run`,
          )
        if (Date.now() > this.#endsAt) return false
      }
      // The chain may have changed under us as we read.
      if (await rewindIfReplaced(db, this.row.network, this.#scanner)) return false
      const stalled = `No node has a final block after ${formatTime(new Date(tip.at))}`
      return this.#end(this.row.problem ?? (isRecent(tip, this.run.asOf) ? null : stalled))
    } catch (error) {
      signal.throwIfAborted()
      const halt = rpcFailureIn(error) ?? error
      if (!(halt instanceof Halt)) throw error
      return this.#end(halt.message)
    }
  }

  /** Reads the unread watches until they are done or the plan must be looked at again. False when there are none. */
  async #readSome(tip: Tip): Promise<boolean> {
    const { context, run, conduits } = this
    const { network } = this.row
    let watches = await loadUnread(context.db, network, run)
    if (watches.length === 0) {
      if (!this.#hasPayers) await wantPayers(context.db, network, run, conduits)
      this.#hasPayers = true
      for (const direction of ['in', 'out'] as const)
        await wantCounterparties(context.db, network, run, direction, conduits)
      watches = await loadUnread(context.db, network, run)
    }
    if (watches.length === 0) return false
    for await (const batch of this.#scanner.read(watches, tip, this.row.state)) {
      const busy = await this.#commit(batch)
      if (busy > 0 || this.#calls >= context.config.rpcBudget || Date.now() > this.#endsAt) break
    }
    return true
  }

  /** Rows and cursors go in together. Gives how many addresses turned out too busy to follow. */
  async #commit({ transfers, progress, problem, state }: Batch): Promise<number> {
    const { db, signal } = this.context
    const { network } = this.row
    signal.throwIfAborted()
    const busy = await db.$transaction(async (tx) => {
      await storeTransfers(tx, network, transfers)
      await storeProgress(tx, network, this.run, progress)
      await this.#save({ problem: problem && cleanText(problem, 300), state: state ?? undefined }, tx)
      const followed = transfers.length === 0 ? [] : progress.filter(({ watch }) => watch.role !== 'seller')
      return markBusy(
        tx,
        network,
        followed.map(({ watch }) => watch),
      )
    })
    this.onProgress(this.#calls)
    return busy
  }

  async #save(data: Prisma.ScanUpdateInput, db: Pick<Database, 'scan'> = this.context.db): Promise<void> {
    const { runId, network } = this.row
    this.row = await db.scan.update({
      where: { runId_network: { runId, network } },
      data: { ...data, calls: this.#calls },
    })
  }

  async #end(problem: string | null): Promise<true> {
    const status = problem === null ? 'ok' : this.row.tip === null ? 'failed' : 'partial'
    await this.#save({ status, problem: problem && `${cleanText(problem, 300).replace(/\.$/, '')}.` })
    return true
  }
}

function begin({ db }: PaymentContext, run: Run, network: PaymentNetwork, conduits: Conduits): Promise<Row> {
  return db.$transaction(async (tx) => {
    await pruneTransfers(tx, network, run.asOf)
    await dropIdleWatches(tx, network, historyStart(run.asOf))
    await reviewBusy(tx, network)
    await wantSellers(tx, network, run, [...(await loadSellers(tx, network, run)).keys()], conduits)
    await tx.scan.createMany({ data: { runId: run.id, network, status: 'running' }, skipDuplicates: true })
    return tx.scan.findUniqueOrThrow({ where: { runId_network: { runId: run.id, network } } })
  })
}

/** Reads a network's transfers for some minutes at most, and says whether the scan has ended. */
export async function scanSome(
  context: PaymentContext,
  run: Run,
  network: PaymentNetwork,
  onProgress: (calls: number) => void,
): Promise<boolean> {
  const { db, config } = context
  const conduits = await loadConduits(db, config)
  const row =
    (await db.scan.findUnique({ where: { runId_network: { runId: run.id, network } } })) ??
    (await begin(context, run, network, conduits))
  return row.status !== 'running' || new Stretch(context, run, conduits, row, onProgress).work()
}
