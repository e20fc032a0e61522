import bs58 from 'bs58'
import { z } from 'zod'
import { arrayOf, dig } from '@/lib/core/json'
import { SOLANA_ADDRESS } from '@/lib/core/networks'
import { PROGRAMS } from './accounts'
import type { Instruction } from './instructions'

export interface TokenTransfer {
  kind: 'transfer'
  source: string
  destination: string
  authority: string
  amount: bigint
}

/** What the token program did, as far as it bears on who holds how much. */
export type TokenAction =
  | TokenTransfer
  | { kind: 'supply'; account: string; change: bigint }
  | { kind: 'open'; account: string; mint: string; owner: string }

export const address = z.string().regex(SOLANA_ADDRESS)
export const atomicUnits = z
  .string()
  .regex(/^\d{1,20}$/)
  .transform(BigInt)

const transfer = z.object({ source: address, destination: address, authority: address, amount: atomicUnits })
const supply = z.object({ account: address, amount: atomicUnits })
const opening = z.object({ account: address, mint: address, owner: address })

function parsedActions(parsed: unknown): TokenAction[] {
  const info = dig(parsed, 'info')
  const fields = {
    ...(info as object),
    amount: dig(info, 'amount') ?? dig(info, 'tokenAmount', 'amount'),
    authority: dig(info, 'authority') ?? dig(info, 'multisigAuthority'),
  }
  const type = dig(parsed, 'type')
  switch (type) {
    case 'transfer':
    case 'transferChecked':
      return [{ kind: 'transfer', ...transfer.parse(fields) }]
    case 'mintTo':
    case 'mintToChecked':
    case 'burn':
    case 'burnChecked': {
      const { account, amount } = supply.parse(fields)
      return [{ kind: 'supply', account, change: type.startsWith('burn') ? -amount : amount }]
    }
    case 'initializeAccount':
    case 'initializeAccount2':
    case 'initializeAccount3':
      return [{ kind: 'open', ...opening.parse(fields) }]
    case 'batch':
      return arrayOf(dig(info, 'instructions')).flatMap(parsedActions)
    default:
      return []
  }
}

const BATCH = 255

/** The token program's instructions by their first byte, with their accounts in order. */
const LAYOUTS: Record<number, [type: string, ...accounts: string[]]> = {
  1: ['initializeAccount', 'account', 'mint', 'owner'],
  3: ['transfer', 'source', 'destination', 'authority'],
  7: ['mintTo', 'mint', 'account'],
  8: ['burn', 'account'],
  12: ['transferChecked', 'source', 'mint', 'destination', 'authority'],
  14: ['mintToChecked', 'mint', 'account'],
  15: ['burnChecked', 'account'],
  16: ['initializeAccount2', 'account', 'mint'],
  18: ['initializeAccount3', 'account', 'mint'],
}

/** Older nodes leave a batch unparsed, and a channel pays out in one. */
function rawActions(accounts: string[], data: Uint8Array): TokenAction[] {
  if (data[0] === BATCH) return batchActions(accounts, data)
  const [type, ...names] = LAYOUTS[data[0] ?? -1] ?? []
  if (!type) return []
  const argument = type.startsWith('initialize')
    ? { owner: bs58.encode(data.subarray(1, 33)) }
    : { amount: String(new DataView(data.slice(1, 9).buffer).getBigUint64(0, true)) }
  const named = Object.fromEntries(names.map((name, index) => [name, accounts[index]]))
  return parsedActions({ type, info: { ...argument, ...named } })
}

/** Each part is a count of accounts, a length, and that much data. */
function batchActions(accounts: string[], data: Uint8Array): TokenAction[] {
  const unclaimed = [...accounts]
  const actions: TokenAction[] = []
  for (let offset = 1; offset < data.length; ) {
    const [count = 0, length = 0] = data.subarray(offset)
    offset += 2 + length
    actions.push(...rawActions(unclaimed.splice(0, count), data.subarray(offset - length, offset)))
  }
  return actions
}

export function tokenActionsOf(instruction: Instruction): TokenAction[] {
  if (instruction.program !== PROGRAMS.token) return []
  return 'parsed' in instruction
    ? parsedActions(instruction.parsed)
    : rawActions(instruction.accounts, bs58.decode(instruction.data))
}
