import bs58 from 'bs58'
import { dig } from '@/lib/core/json'
import { PROGRAMS } from './accounts'
import type { Instruction } from './instructions'

const SET_UNIT_LIMIT = 2
const SET_UNIT_PRICE = 3
const MAX_EXTRAS = 3

function setsBudget(instruction: Instruction | undefined, kind: number): boolean {
  return (
    instruction?.program === PROGRAMS.computeBudget &&
    'data' in instruction &&
    bs58.decode(instruction.data)[0] === kind
  )
}

/** Whether a transaction's own instructions are laid out as x402's `exact` scheme prescribes. */
export function hasExactShape(instructions: Instruction[], version: unknown): boolean {
  const hasBudget = setsBudget(instructions[0], SET_UNIT_LIMIT) && setsBudget(instructions[1], SET_UNIT_PRICE)
  // Version 1 keeps its compute budget in the message itself.
  if (!hasBudget && version !== 1) return false
  const [transfer, ...extras] = instructions.slice(hasBudget ? 2 : 0)
  return (
    transfer?.program === PROGRAMS.token &&
    dig(transfer, 'parsed', 'type') === 'transferChecked' &&
    extras.length <= MAX_EXTRAS &&
    extras.every(({ program }) => program === PROGRAMS.memo || program === PROGRAMS.lighthouse)
  )
}
