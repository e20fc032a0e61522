import { Connection, type FetchFn, type ParsedTransactionWithMeta, PublicKey } from '@solana/web3.js'
import pLimit from 'p-limit'
import { z } from 'zod'
import { SOLANA } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import { type RpcContext, RpcFailure, RpcPool } from './rpc'

const REQUESTS_AT_ONCE = 4
/** Nodes list no more slots at once. */
const WIDEST_SLOT_RANGE = 500_000
const UNTIMED_BLOCKS_TO_PASS = 8
/** Cleaned up, not available, skipped, and missing from long-term storage. */
const MISSING_BLOCK_CODES = [-32001, -32004, -32007, -32009]

/** A slot that has a block. */
export interface Slot {
  slot: number
  /** In milliseconds. */
  at: number
}

/** A transaction in an address's history. */
export interface Entry {
  signature: string
  slot: number
  /** In milliseconds, where the node knows. */
  at: number | null
  hasFailed: boolean
}

const slotNumber = z.int().nonnegative()
const seconds = z
  .int()
  .positive()
  .max(2 ** 40)
export const entryPlace = z.object({ signature: z.string().regex(/^\w{64,88}$/), slot: slotNumber })
export type EntryPlace = z.infer<typeof entryPlace>

function millisecondsOf(blockTime: unknown): number | null {
  const { data } = seconds.safeParse(blockTime)
  return data === undefined ? null : data * 1000
}

function ignoreMissingBlock(error: unknown): null {
  if (error instanceof RpcFailure && MISSING_BLOCK_CODES.includes(error.code ?? 0)) return null
  throw error
}

/** The pool does the sending, the retries and the failing over. */
function fetchThrough(pool: RpcPool): FetchFn {
  return async (_url, init) => {
    const { id, method, params } = JSON.parse(String(init?.body))
    const result = await pool.request(method, params).catch((error) => {
      // web3.js never answers a request that fails with anything but an Error.
      throw error instanceof Error ? error : new Error('The request was stopped', { cause: error })
    })
    return Response.json({ jsonrpc: '2.0', id, result })
  }
}

/** Solana's finalized history, through the operator's nodes. Make one for each piece of work. */
export class Solana {
  readonly pool: RpcPool
  readonly #connection: Connection
  readonly #requests = pLimit(REQUESTS_AT_ONCE)
  #pinned = 0
  #firstKept = 0

  constructor(private readonly context: RpcContext) {
    this.pool = new RpcPool(context, SOLANA)
    this.pool.require(async (call) => {
      // CAIP-2 names a cluster by the start of its genesis hash.
      if (!`solana:${await call('getGenesisHash')}`.startsWith(SOLANA)) return 'it serves another cluster'
      const { data: first } = slotNumber.safeParse(await call('getFirstAvailableBlock'))
      if (first === undefined) return 'it does not say how much history it keeps'
      this.#firstKept = Math.max(this.#firstKept, first)
      return null
    })
    // The URL is never contacted, and a websocket opens only for a subscription.
    this.#connection = new Connection('http://pool.invalid', {
      commitment: 'finalized',
      fetch: fetchThrough(this.pool),
      httpAgent: false,
      disableRetryOnRateLimit: true,
    })
  }

  /** Every node that has answered so far keeps history from this slot on. Before it, silence proves nothing. */
  get firstKept(): number {
    return this.#firstKept
  }

  /** Uses only nodes that have finalized this slot. One that lags would list no transactions, and no error. */
  pin(slot: number): void {
    if (slot <= this.#pinned) return
    this.#pinned = slot
    this.pool.require(async (call) =>
      Number(await call('getSlot', [{ commitment: 'finalized' }])) >= slot
        ? null
        : `it has not finalized slot ${slot}`,
    )
  }

  finalized(): Promise<number> {
    return this.#ask(async (node) => slotNumber.parse(await node.getSlot()))
  }

  /** The first block in a range whose time is known. Slots can be skipped, and then have neither. */
  async firstBlockIn(from: number, to: number): Promise<Slot | null> {
    let untimed = 0
    for (let start = from, width = 32; start <= to; ) {
      const end = Math.min(start + width - 1, to)
      const slots = await this.#ask((node) => node.getBlocks(start, end))
      for (const slot of slots.filter((one) => one >= start && one <= end)) {
        const at = millisecondsOf(
          await this.#ask((node) => node.getBlockTime(slot)).catch(ignoreMissingBlock),
        )
        if (at !== null) return { slot, at }
        if (++untimed > UNTIMED_BLOCKS_TO_PASS) throw new Halt('not_found', `slot ${from} has no known time`)
      }
      start = end + 1
      width = Math.min(width * 32, WIDEST_SLOT_RANGE)
    }
    return null
  }

  /** Newest first, from just before an entry or from the newest. Only an empty page is the last. */
  history(address: string, limit: number, before: EntryPlace | null): Promise<Entry[]> {
    // One URL may be many nodes, so each request repeats how far its node must have come.
    const minContextSlot = Math.max(this.#pinned, before?.slot ?? 0)
    return this.#ask(async (node) => {
      const options = { limit, before: before?.signature, minContextSlot }
      const rows = await node.getSignaturesForAddress(new PublicKey(address), options)
      return rows.map((row, index) => {
        const isInOrder = row.slot <= ((rows[index - 1] ?? before)?.slot ?? Infinity)
        if (!isInOrder || row.signature === before?.signature)
          throw new Halt('not_protocol', "the node's signatures are out of order")
        return { ...entryPlace.parse(row), at: millisecondsOf(row.blockTime), hasFailed: row.err !== null }
      })
    })
  }

  async transaction(signature: string): Promise<ParsedTransactionWithMeta> {
    const found = await this.#ask((node) =>
      node.getParsedTransaction(signature, { maxSupportedTransactionVersion: 1 }),
    )
    if (found?.transaction.signatures[0] !== signature)
      throw new Halt('not_found', `the node does not have transaction ${signature}`)
    return found
  }

  #ask<Answer>(question: (node: Connection) => Promise<Answer>): Promise<Answer> {
    return this.#requests(() => question(this.#connection)).catch((error) => {
      this.context.signal.throwIfAborted()
      throw error instanceof Halt ? error : new Halt('not_protocol', "the node's answer is malformed")
    })
  }
}
