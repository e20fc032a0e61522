import pLimit from 'p-limit'
import { z } from 'zod'
import type { Evm } from '@/lib/chain/evm'
import { type Gap, type LogFilter, MAX_ALTERNATIVES } from '@/lib/chain/logs'
import { chunked } from '@/lib/core/collections'
import { BASE, USDC } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import {
  AUTHORIZATION_USED,
  gradeByLogs,
  gradeByReceipt,
  indexLogs,
  type LoggedTransfer,
  PERMIT2_PROXIES,
  PERMIT2_SETTLED,
  topicOf,
} from '@/lib/protocols/evm/usdc-logs'
import { rpcLog } from '@/lib/protocols/rpc/logs'
import type { Conduits } from '@/lib/protocols/transfer'

/** Anyone can list a trading pool as a payTo. Its receipts must not use up the night's calls. */
const RECEIPTS_PER_WALLET = 200
const RECEIPTS_AT_ONCE = 4

const receipt = z.object({ from: z.string().toLowerCase(), logs: z.array(rpcLog) })

export interface Graded {
  transfers: LoggedTransfer[]
  /** Blocks whose evidence could not be read. Their transfers must not be taken for plain ones. */
  gaps: Gap[]
}

function isPlain({ evidence, amount }: LoggedTransfer): boolean {
  return evidence === 'plain' && amount > 0n
}

/** Finds the evidence behind transfers to sellers: by log filters, which serve many at once, and then by receipts. */
export class Grader {
  readonly #receiptsRead = new Map<string, number>()

  constructor(
    private readonly evm: Evm,
    private readonly conduits: Conduits,
  ) {}

  /** The transfers must be in the chain's order. */
  async grade(ungraded: LoggedTransfer[]): Promise<Graded> {
    const gaps: Gap[] = []
    const senders = [...new Set(ungraded.map(({ sender }) => topicOf(sender)))]
    const authorizations = chunked(senders, MAX_ALTERNATIVES).map((some) => ({
      address: USDC[BASE],
      topics: [AUTHORIZATION_USED, some],
    }))
    const settlements = { address: PERMIT2_PROXIES, topics: [PERMIT2_SETTLED] }

    let transfers = ungraded.map((transfer) => gradeByLogs(transfer, new Map(), this.conduits))
    for (const filter of [...authorizations, settlements])
      transfers = await this.#byLogs(transfers, filter, gaps)
    transfers = await pLimit(RECEIPTS_AT_ONCE).map(transfers, (transfer) => this.#byReceipt(transfer, gaps))
    return { transfers, gaps }
  }

  async #byLogs(transfers: LoggedTransfer[], filter: LogFilter, gaps: Gap[]): Promise<LoggedTransfer[]> {
    const [first, last] = [transfers.find(isPlain), transfers.findLast(isPlain)]
    if (!first || !last) return transfers
    const page = await this.evm.logs.read(filter, { from: first.position, to: last.position })
    gaps.push(...page.gaps)
    const logs = indexLogs(page.logs)
    return transfers.map((transfer) =>
      isPlain(transfer) ? gradeByLogs(transfer, logs, this.conduits) : transfer,
    )
  }

  async #byReceipt(transfer: LoggedTransfer, gaps: Gap[]): Promise<LoggedTransfer> {
    const read = this.#receiptsRead.get(transfer.recipient) ?? 0
    if (!isPlain(transfer) || read >= RECEIPTS_PER_WALLET) return transfer
    this.#receiptsRead.set(transfer.recipient, read + 1)
    try {
      const { data } = receipt.safeParse(
        await this.evm.pool.request('eth_getTransactionReceipt', [transfer.transaction]),
      )
      if (!data) throw new Halt('not_found', 'the node has no receipt for a transfer')
      return gradeByReceipt(transfer, data, this.conduits)
    } catch (error) {
      if (!(error instanceof Halt)) throw error
      gaps.push({ from: transfer.position, to: transfer.position, problem: error.message })
      return transfer
    }
  }
}
