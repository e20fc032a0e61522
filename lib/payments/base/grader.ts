import { z } from 'zod'
import type { Evm } from '@/lib/chain/evm'
import { type Gap, MAX_ALTERNATIVES } from '@/lib/chain/logs'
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
import type { Conduits, Transfer } from '@/lib/protocols/transfer'

const receipt = z.object({ from: z.string().toLowerCase(), logs: z.array(rpcLog) })

export interface Graded {
  transfers: LoggedTransfer[]
  /** Blocks whose evidence could not be read. */
  gaps: Gap[]
}

function isUngraded({ evidence }: LoggedTransfer): boolean {
  return evidence === null
}

/** Grades what it can by log filters, which serve many transfers at once. They must be in the chain's order. */
export async function gradeTogether(evm: Evm, logged: LoggedTransfer[], conduits: Conduits): Promise<Graded> {
  const senders = [...new Set(logged.map(({ sender }) => topicOf(sender)))]
  const filters = [
    { address: USDC[BASE], topics: [AUTHORIZATION_USED, senders.length > MAX_ALTERNATIVES ? null : senders] },
    { address: PERMIT2_PROXIES, topics: [PERMIT2_SETTLED] },
  ]
  const gaps: Gap[] = []
  let transfers = logged.map((transfer) => gradeByLogs(transfer, new Map(), conduits))
  for (const filter of filters) {
    const [first, last] = [transfers.find(isUngraded), transfers.findLast(isUngraded)]
    if (!first || !last) break
    const page = await evm.logs.read(filter, { from: first.position, to: last.position })
    gaps.push(...page.gaps)
    const logs = indexLogs(page.logs)
    transfers = transfers.map((transfer) =>
      isUngraded(transfer) ? gradeByLogs(transfer, logs, conduits) : transfer,
    )
  }
  return { transfers, gaps }
}

export async function gradeAlone(evm: Evm, transfer: Transfer, conduits: Conduits): Promise<Transfer> {
  const { data } = receipt.safeParse(
    await evm.pool.request('eth_getTransactionReceipt', [transfer.transaction]),
  )
  if (!data) throw new Halt('not_found', 'the node has no receipt for a transfer')
  return { ...transfer, ...gradeByReceipt(transfer, data, conduits) }
}
