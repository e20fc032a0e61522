import bs58 from 'bs58'
import { PROGRAMS } from './accounts'
import type { Instruction } from './instructions'
import type { TokenTransfer } from './token'

const DISTRIBUTE = 7
const PAYEE_ACCOUNT = 5
const FIRST_RECIPIENT_ACCOUNT = 11

/** The channel program's instructions that move tokens, by their first byte, and where each lists two accounts. */
const LAYOUTS: Record<number, { payer: number; escrow: number; isDeposit: boolean }> = {
  1: { payer: 0, escrow: 7, isDeposit: true }, // open
  3: { payer: 0, escrow: 3, isDeposit: true }, // top_up
  [DISTRIBUTE]: { payer: 1, escrow: 3, isDeposit: false },
  8: { payer: 0, escrow: 2, isDeposit: false }, // withdraw_payer
}

/** A call in which x402's `upto` and `batch-settlement` schemes fill or drain a buyer's channel. */
export interface ChannelCall {
  payer: string
  /** The channel's token account. */
  escrow: string
  isDeposit: boolean
  /** The token accounts that are due a share. */
  beneficiaries: string[]
}

export function channelCallOf(instruction: Instruction): ChannelCall | null {
  if (instruction.program !== PROGRAMS.channels || 'parsed' in instruction) return null
  const { accounts } = instruction
  const [kind = -1] = bs58.decode(instruction.data)
  const layout = LAYOUTS[kind]
  if (!layout) return null
  const [payer, escrow] = [accounts[layout.payer], accounts[layout.escrow]]
  if (!payer || !escrow) throw new Error('a channel instruction lacks accounts')
  const beneficiaries = accounts.filter(
    (_, index) => kind === DISTRIBUTE && (index === PAYEE_ACCOUNT || index >= FIRST_RECIPIENT_ACCOUNT),
  )
  return { payer, escrow, isDeposit: layout.isDeposit, beneficiaries }
}

export function isLegOf({ escrow, isDeposit }: ChannelCall, { source, destination }: TokenTransfer): boolean {
  return escrow === (isDeposit ? destination : source)
}
