import type { RpcContext, RpcPool } from '@/lib/chain/rpc'
import type { Span } from '@/lib/graph/coverage'
import type { Conduits, Transfer } from '@/lib/protocols/transfer'

/** The final block or slot that a run reads up to. */
export interface Tip {
  position: number
  /** '' on a chain whose finality we take on trust. */
  hash: string
  /** In milliseconds. */
  at: number
}

/** An address whose transfers in one direction are wanted. */
export interface Watch {
  address: string
  direction: 'in' | 'out'
  /** Transfers into a seller's wallet must be graded. Others need not be. */
  role: 'seller' | 'payer' | 'funder' | 'onward'
  /** Transfers are wanted after this time, in milliseconds, and up to the tip. */
  since: number
  /** Given when a glance up to this time is enough for now. A scanner for which that is no cheaper may ignore it. */
  until?: number
  /** What earlier batches have read, merged. */
  spans: Span[]
  /** As the scanner left it, or null. */
  cursor: unknown
}

export interface WatchProgress {
  watch: Watch
  /** Newly read, and whole: every transfer of the watch within them is in this batch or an earlier one. */
  spans: Span[]
  /** JSON, kept for the scanner from batch to batch and from run to run. */
  cursor?: unknown
  /** Nothing more is to be tried for it in this run, whether or not it has gaps. */
  isDone: boolean
}

/** Committed whole or not at all. A transfer may come in several batches, and is stored once. */
export interface Batch {
  transfers: Transfer[]
  progress: WatchProgress[]
  /** Why something was left as a gap. */
  problem?: string
  /** JSON, given back to `read` later in the same run. */
  state?: unknown
}

/** Reads one chain's USDC transfers. Its methods fail with a Halt. */
export interface Scanner {
  readonly pool: RpcPool
  /** The newest final block or slot that is no later than `asOf`. */
  findTip(asOf: Date): Promise<Tip>
  /** False if the chain has replaced a tip that we once read up to. */
  isOnChain(tip: Tip): Promise<boolean>
  /** Goes on until each watch is done. The caller may stop between batches, so each should take few calls. */
  read(watches: Watch[], tip: Tip, state: unknown): AsyncGenerator<Batch>
  /** Grades a transfer that `read` left ungraded because that takes a call of its own. */
  grade?(transfer: Transfer): Promise<Transfer>
}

export type OpenScanner = (context: RpcContext, conduits: Conduits) => Scanner
