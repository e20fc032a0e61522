import bs58 from 'bs58'
import { accountOf, MINT, PROGRAMS } from './accounts'

export type Version = 'legacy' | 0 | 1

/** Tokens moved from one wallet's associated account to another's. */
export interface Leg {
  from: string
  to: string
  amount: bigint
  mint?: string
}

/** As a node's `jsonParsed` encoding gives it. */
export type Instruction =
  | { program: string; programId: string; parsed: unknown }
  | { programId: string; accounts: string[]; data: string }

/** A transaction that has yet to be given a slot. */
export interface Draft {
  feePayer: string
  version: Version
  /** Each outer instruction, followed by those that it invokes. */
  instructions: Instruction[][]
  /** What the instructions do to balances. */
  legs: Leg[]
  /** Read-only keys that a parsed instruction carries, by which the transaction can be found. */
  references?: string[]
  fails?: true
}

export function tokenAmount(amount: bigint): object {
  const uiAmount = Number(amount) / 1e6
  return { amount: String(amount), decimals: 6, uiAmount, uiAmountString: String(uiAmount) }
}

export function unparsed(programId: string, data: ArrayLike<number>, accounts: string[] = []): Instruction {
  return { programId, accounts, data: bs58.encode(Uint8Array.from(data)) }
}

export function tokenInstruction(parsed: object): Instruction {
  return { program: 'spl-token', programId: PROGRAMS.token, parsed }
}

function partiesOf({ from, to, mint }: Leg): object {
  return { source: accountOf(from, mint), destination: accountOf(to, mint), authority: from }
}

export function transferChecked(leg: Leg): { type: string; info: Record<string, unknown> } {
  const info = { ...partiesOf(leg), mint: leg.mint ?? MINT, tokenAmount: tokenAmount(leg.amount) }
  return { type: 'transferChecked', info }
}

/** The first leg's sender pays the fee, and each leg is a bare `transfer`, which names no mint. */
export function plainTransfer(...legs: [Leg, ...Leg[]]): Draft {
  const instructions = legs.map((leg) => [
    tokenInstruction({ type: 'transfer', info: { ...partiesOf(leg), amount: String(leg.amount) } }),
  ])
  return { feePayer: legs[0].from, version: 'legacy', instructions, legs }
}

function memoInstruction(text: string): Instruction {
  return { program: 'spl-memo', programId: PROGRAMS.memo, parsed: text }
}

/** As Solana Pay has a wallet build it. A node's parser takes any key after the owner's for a multisig's signer. */
export function referencedTransfer(leg: Leg, references: string[], memo: string | null = null): Draft {
  const { type, info } = transferChecked(leg)
  const { authority, ...rest } = info
  const signed = references.length > 0 ? { ...rest, multisigAuthority: authority, signers: references } : info
  const instructions = [
    ...(memo === null ? [] : [memoInstruction(memo)]),
    tokenInstruction({ type, info: signed }),
  ]
  return {
    feePayer: leg.from,
    version: 'legacy',
    instructions: instructions.map((one) => [one]),
    legs: [leg],
    references,
  }
}

/** A settlement of x402's `exact` scheme. */
export function exactPayment(leg: Leg, feePayer: string, version: Version = 0): Draft {
  const budget = [
    unparsed(PROGRAMS.computeBudget, [2, 0x20, 0x4e, 0, 0]),
    unparsed(PROGRAMS.computeBudget, [3, 1, 0, 0, 0, 0, 0, 0, 0]),
  ]
  const instructions = [
    ...(version === 1 ? [] : budget),
    tokenInstruction(transferChecked(leg)),
    memoInstruction('5f1c0e7a9b3d48c2a6e0d4b7f8913c25'),
  ]
  return { feePayer, version, instructions: instructions.map((one) => [one]), legs: [leg] }
}
