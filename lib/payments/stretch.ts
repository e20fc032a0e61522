import pLimit from 'p-limit'
import type { RpcContext } from '@/lib/chain/rpc'
import { chunked } from '@/lib/core/collections'
import type { Run } from '@/lib/core/run'
import { MINUTE_MS } from '@/lib/core/time'
import { asHalt, Halt } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import type { Conduits, Transfer } from '@/lib/protocols/transfer'
import { markBusy, wantCounterparties, wantPayers } from './frontier'
import type { ScanRecord } from './scan-record'
import type { Batch, Scanner, Tip, Watch } from './scanner'
import { loadUngraded, storeTransfers } from './transfers'
import { glancesAt, loadUnread, storeProgress } from './watches'

const STRETCH_MS = 10 * MINUTE_MS
/** Anyone can list a trading pool as a payTo, so these stop at a share of the budget until the rest is done. */
const SHARES = { sellers: 0.5, receipts: 0.6, glances: 0.8 }
const RECEIPTS = { atOnce: 4, perBatch: 24 }

export interface PaymentContext extends RpcContext {
  db: Database
}

export interface Task {
  run: Run
  network: string
  scanner: Scanner
  conduits: Conduits
  record: ScanRecord
}

/** Some minutes of reading a network up to a tip. All that it learns is in the database, so any can be the last. */
export class Stretch {
  /** Whether the nodes have given it anything at all. */
  hasAdvanced = false
  readonly #endsAt = Date.now() + STRETCH_MS
  #wasHeldBack = false

  constructor(
    private readonly context: PaymentContext,
    private readonly task: Task,
    private readonly tip: Tip,
  ) {}

  get isOutOfTime(): boolean {
    return Date.now() > this.#endsAt
  }

  async work(): Promise<void> {
    await this.#pass(SHARES)
    if (this.#wasHeldBack) await this.#pass({ sellers: 1, receipts: 1, glances: 1 })
  }

  async #pass(shares: typeof SHARES): Promise<void> {
    const { db } = this.context
    const { network, run, conduits } = this.task
    await this.#readUnread('sellers', shares.sellers)
    await this.#gradeRest(shares.receipts)
    await wantPayers(db, network, run, conduits)
    do {
      await this.#chaseOutflows(shares.glances)
      await wantCounterparties(db, network, run, 'in', conduits)
    } while (await this.#readUnread('others', 1))
  }

  #mayGoOn(share: number): boolean {
    const isWithinShare = this.task.record.calls < share * this.context.config.rpcBudget
    this.#wasHeldBack ||= !isWithinShare
    return isWithinShare && !this.isOutOfTime
  }

  /** Says whether it read anything. */
  async #readUnread(whose: 'sellers' | 'others', share: number): Promise<boolean> {
    for (let hasRead = false; ; hasRead = true) {
      const watches = await loadUnread(this.context.db, this.task.network, this.task.run, whose)
      if (watches.length === 0 || !this.#mayGoOn(share)) return hasRead
      await this.#read(watches, share)
    }
  }

  /** A glance at what each new recipient did next finds a long path, where a whole backfill for each hop would not. */
  async #chaseOutflows(share: number): Promise<void> {
    const { db } = this.context
    const { network, run, conduits } = this.task
    for (;;) {
      const arrivals = await wantCounterparties(db, network, run, 'out', conduits)
      if (arrivals.size === 0 || !this.#mayGoOn(share)) return
      await this.#read(glancesAt(await loadUnread(db, network, run, 'others'), arrivals), share)
    }
  }

  /** Stops early when an address turns out too busy to follow, so that the next plan leaves it out. */
  async #read(watches: Watch[], share: number): Promise<void> {
    for await (const batch of this.task.scanner.read(watches, this.tip, this.task.record.state))
      if ((await this.#commit(batch)) > 0 || !this.#mayGoOn(share)) return
  }

  async #gradeRest(share: number): Promise<void> {
    const { network, run, scanner } = this.task
    const grade = scanner.grade?.bind(scanner)
    if (!grade) return
    const ungraded = await loadUngraded(this.context.db, network, run, this.context.config.rpcBudget)
    for (const some of chunked(ungraded, RECEIPTS.perBatch)) {
      if (!this.#mayGoOn(share)) return
      const answers = await pLimit(RECEIPTS.atOnce).map(some, (transfer) => grade(transfer).catch(asHalt))
      const transfers = answers.filter((answer): answer is Transfer => !(answer instanceof Halt))
      await this.#commit({
        transfers,
        progress: [],
        problem: answers.find((answer) => answer instanceof Halt)?.message,
      })
      if (transfers.length === 0) return
    }
  }

  /** Rows and cursors go in together. Gives how many addresses turned out too busy to follow. */
  #commit({ transfers, progress, problem, state }: Batch): Promise<number> {
    const { network, run, record } = this.task
    this.context.signal.throwIfAborted()
    this.hasAdvanced ||= transfers.length > 0 || progress.some(({ spans }) => spans.length > 0)
    return this.context.db.$transaction(async (tx) => {
      await storeTransfers(tx, network, transfers)
      await storeProgress(tx, network, run, progress)
      await record.note(tx, { problem, state })
      return markBusy(tx, network, transfers.length === 0 ? [] : progress.map(({ watch }) => watch))
    })
  }
}
