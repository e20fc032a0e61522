import { z } from 'zod'
import { SOLANA_ADDRESS } from '@/lib/core/networks'
import type { Landed, Ledger } from './ledger'
import { parsedTransaction, signatureRow } from './replies'
import { blockTimeOf, isSkipped } from './slots'

const MAINNET_GENESIS = '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d'
const MAX_SIGNATURES = 1000
const MAX_SLOT_RANGE = 500_000

/** What one node has of a ledger. */
export interface NodeView {
  ledger: Pick<Ledger, 'find' | 'historyOf'>
  finalized: number
  /** It has dropped the slots before this. */
  firstKept?: number
  genesisHash?: string
}

export class RpcRefusal extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message)
  }
}

const slot = z.int().nonnegative()
const context = z.object({
  commitment: z.enum(['confirmed', 'finalized']).optional(),
  minContextSlot: slot.optional(),
})
const paging = context.extend({
  limit: z.int().default(MAX_SIGNATURES),
  before: z.string().optional(),
  until: z.string().optional(),
})
const encoding = context.extend({
  encoding: z.literal('jsonParsed'),
  maxSupportedTransactionVersion: z.int().default(-1),
})

function requireSlot({ finalized }: NodeView, { minContextSlot = 0 }: z.infer<typeof context>): void {
  if (finalized < minContextSlot)
    throw new RpcRefusal(-32016, 'Minimum context slot has not been reached', { contextSlot: finalized })
}

function has({ firstKept = 0, finalized }: NodeView, landed: Landed | undefined): landed is Landed {
  return landed !== undefined && landed.slot >= firstKept && landed.slot <= finalized
}

function getBlocks({ firstKept = 0, finalized }: NodeView, params: unknown[]): number[] {
  const from = Math.max(slot.parse(params[0]), firstKept)
  const to = Math.min(typeof params[1] === 'number' ? params[1] : Infinity, finalized)
  if (to - from > MAX_SLOT_RANGE) throw new RpcRefusal(-32602, `Slot range too large; max ${MAX_SLOT_RANGE}`)
  return Array.from({ length: to - from + 1 }, (_, index) => from + index).filter((one) => !isSkipped(one))
}

function getBlockTime({ firstKept = 0, finalized }: NodeView, params: unknown[]): number {
  const wanted = slot.parse(params[0])
  if (wanted > finalized) throw new RpcRefusal(-32004, `Block not available for slot ${wanted}`)
  if (wanted < firstKept) {
    const text = `Block ${wanted} cleaned up, does not exist on node. First available block: ${firstKept}`
    throw new RpcRefusal(-32001, text)
  }
  if (isSkipped(wanted))
    throw new RpcRefusal(
      -32007,
      `Slot ${wanted} was skipped, or missing due to ledger jump to recent snapshot`,
    )
  return blockTimeOf(wanted)
}

function getSignaturesForAddress(view: NodeView, params: unknown[]): object[] {
  const address = z.string().regex(SOLANA_ADDRESS).parse(params[0])
  const { limit, before, until, ...rest } = paging.parse(params[1] ?? {})
  if (limit < 1 || limit > MAX_SIGNATURES)
    throw new RpcRefusal(-32602, `Invalid limit; max ${MAX_SIGNATURES}`)
  requireSlot(view, rest)
  const history = view.ledger.historyOf(address).filter((landed) => has(view, landed))
  const positionOf = (signature: string): number => {
    const position = history.findIndex((landed) => landed.signature === signature)
    if (position < 0) throw new RpcRefusal(-32020, `Transaction ${signature} not found`)
    return position
  }
  const range = history.slice(until ? positionOf(until) + 1 : 0, before ? positionOf(before) : undefined)
  return range.slice(-limit).reverse().map(signatureRow)
}

function getTransaction(view: NodeView, params: unknown[]): object | null {
  const landed = view.ledger.find(z.string().parse(params[0]))
  const { maxSupportedTransactionVersion } = encoding.parse(params[1])
  if (!has(view, landed)) return null
  const { version } = landed
  if (version !== 'legacy' && version > maxSupportedTransactionVersion) {
    const advice = `Please try the request again with the following configuration parameter: "maxSupportedTransactionVersion": ${version}`
    throw new RpcRefusal(
      -32015,
      `Transaction version (${version}) is not supported by the requesting client. ${advice}`,
    )
  }
  return parsedTransaction(landed)
}

export const METHODS: Record<string, (view: NodeView, params: unknown[]) => unknown> = {
  getGenesisHash: ({ genesisHash = MAINNET_GENESIS }) => genesisHash,
  getFirstAvailableBlock: ({ firstKept = 0 }) => firstKept,
  getSlot: (view, params) => {
    requireSlot(view, context.parse(params[0] ?? {}))
    return view.finalized
  },
  getBlocks,
  getBlockTime,
  getSignaturesForAddress,
  getTransaction,
}
