import { type Hex, pad, toEventSelector } from 'viem'
import { BASE, USDC } from '@/lib/core/networks'
import type { Log } from '../rpc/logs'
import type { Conduits, Transfer } from '../transfer'

export const TRANSFER = toEventSelector('Transfer(address,address,uint256)')
export const AUTHORIZATION_USED = toEventSelector('AuthorizationUsed(address,bytes32)')
export const PERMIT2_SETTLED = [toEventSelector('Settled()'), toEventSelector('SettledWithPermit()')]
/** x402's proxies for the `exact` and `upto` schemes. */
export const PERMIT2_PROXIES = [
  '0x402085c248eea27d92e8b30b2c58ed07f9e20001',
  '0x4020a4f3b7b90cca423b9fabcc0ce57c6c240002',
]
export const BATCH_ESCROW = '0x4020074e9df2ce1dee5a9c1b5c3f541d02a10003'

/** A transfer whose time is still to be found. */
export type LoggedTransfer = Omit<Transfer, 'at'>

export interface Receipt {
  /** Who sent the transaction, which is never taken for the buyer. */
  from: string
  logs: Log[]
}

export function topicOf(address: string): Hex {
  return pad(address as Hex)
}

/** Ungraded. Null for any other log, an NFT's Transfer included. */
export function readTransfer(log: Log): LoggedTransfer | null {
  const [event, from, to, ...more] = log.topics
  if (log.address !== USDC[BASE] || event !== TRANSFER || !from || !to || more.length > 0) return null
  if (log.data.length !== 66) return null
  return {
    transaction: log.transactionHash,
    index: log.logIndex,
    position: log.blockNumber,
    sender: `0x${from.slice(-40)}`,
    recipient: `0x${to.slice(-40)}`,
    amount: BigInt(log.data),
    evidence: null,
    payer: null,
    facilitator: null,
  }
}

/** Logs by their transaction and index. */
export type LogIndex = ReadonlyMap<string, Log>

export function indexLogs(logs: readonly Log[]): LogIndex {
  return new Map(logs.map((log) => [`${log.transactionHash} ${log.logIndex}`, log]))
}

/** USDC logs an authorization directly before its transfer, and a Permit2 proxy its settlement directly after. */
function signatureBehind(
  { transaction, index, sender }: LoggedTransfer,
  logs: LogIndex,
): 'eip3009' | 'permit2' | null {
  const [before, after] = [logs.get(`${transaction} ${index - 1}`), logs.get(`${transaction} ${index + 1}`)]
  if (
    before?.address === USDC[BASE] &&
    before.topics[0] === AUTHORIZATION_USED &&
    before.topics[1] === topicOf(sender)
  )
    return 'eip3009'
  const isSettled =
    after && PERMIT2_PROXIES.includes(after.address) && PERMIT2_SETTLED.includes(after.topics[0] as Hex)
  return isSettled ? 'permit2' : null
}

function buyerOrNull(address: string | undefined, conduits: Conduits): string | null {
  return address === undefined || conduits.has(address) ? null : address
}

/** Grades a transfer by its neighbouring logs, or leaves it ungraded when only its receipt could say more. */
export function gradeByLogs(transfer: LoggedTransfer, logs: LogIndex, conduits: Conduits): LoggedTransfer {
  const evidence =
    transfer.amount === 0n
      ? 'plain'
      : transfer.sender === BATCH_ESCROW
        ? 'escrow'
        : signatureBehind(transfer, logs)
  return evidence ? { ...transfer, evidence, payer: buyerOrNull(transfer.sender, conduits) } : transfer
}

/**
 * Grades any transfer. If it has no signature of its own, and its sender was handed the money in the same
 * transaction, that sender is a router: the buyer is whoever handed it over, and unknown if several did.
 */
export function gradeByReceipt(
  transfer: LoggedTransfer,
  receipt: Receipt,
  conduits: Conduits,
): LoggedTransfer {
  const logs = indexLogs(receipt.logs)
  const byLogs = gradeByLogs(transfer, logs, conduits)
  if (byLogs.evidence) return byLogs

  const submitter = conduits.get(receipt.from)
  const facilitator = submitter?.kind === 'facilitator' ? submitter.name : null
  const handovers = receipt.logs
    .flatMap((log) => readTransfer(log) ?? [])
    .filter(({ recipient, index }) => recipient === transfer.sender && index < transfer.index)
  const handover =
    handovers.length === 1 ? handovers.find(({ amount }) => amount >= transfer.amount) : undefined
  const signature = handover && signatureBehind(handover, logs)
  const evidence = signature ?? (facilitator === null ? null : 'facilitator')
  if (evidence === null)
    return { ...transfer, evidence: 'plain', payer: buyerOrNull(transfer.sender, conduits) }
  const payer = buyerOrNull(handovers.length === 0 ? transfer.sender : handover?.sender, conduits)
  return { ...transfer, evidence, payer, facilitator }
}
