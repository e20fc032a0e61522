import bs58 from 'bs58'
import { seededBytes } from '../seeded'
import { accountOf, MINT, PROGRAMS } from './accounts'
import { type Draft, type Leg, tokenInstruction, transferChecked, unparsed } from './drafts'

const RENT_SYSVAR = 'SysvarRent111111111111111111111111111111111'

/** A channel of x402's `upto` scheme. */
export interface Channel {
  payer: string
  /** Pays the fees and the rent, and is the channel's payee with a share of nothing. */
  operator: string
  /** Gets all that is spent. If that is the operator, the channel has no recipients. */
  seller: string
  salt: number
}

function programAddress(...seed: (string | number)[]): string {
  return bs58.encode(seededBytes('solana-channels', ...seed))
}

function addressOf({ payer, operator, salt }: Channel): string {
  return programAddress(payer, operator, salt)
}

function littleEndian(amount: bigint): Buffer {
  const bytes = Buffer.alloc(8)
  bytes.writeBigUInt64LE(amount)
  return bytes
}

/** The instruction's arguments, which Assay does not read, are left out here and in a payout. */
export function channelOpening(channel: Channel, deposit: bigint): Draft {
  const { payer, operator } = channel
  const address = addressOf(channel)
  const leg = { from: payer, to: address, amount: deposit }
  const accounts = [
    ...[payer, operator, operator, MINT, operator, address, accountOf(payer), accountOf(address)],
    ...[PROGRAMS.token, PROGRAMS.system, RENT_SYSVAR, PROGRAMS.associatedToken],
    ...[programAddress('events'), PROGRAMS.channels],
  ]
  const instructions = [[unparsed(PROGRAMS.channels, [1], accounts), tokenInstruction(transferChecked(leg))]]
  return { feePayer: operator, version: 0, instructions, legs: [leg] }
}

/** How a payout's legs appear: one by one, or as a token batch that the node does or does not parse. */
type Form = 'separate' | 'batch' | 'unparsed-batch'

export function channelPayout(channel: Channel, spent: bigint, refund: bigint, form: Form = 'batch'): Draft {
  const { payer, operator, seller } = channel
  const address = addressOf(channel)
  const legs: Leg[] = [
    { from: address, to: seller, amount: spent },
    { from: address, to: payer, amount: refund },
  ].filter(({ amount }) => amount > 0n)
  const accounts = [
    ...[address, payer, operator],
    ...[address, payer, operator, programAddress('treasury')].map((owner) => accountOf(owner)),
    ...[MINT, PROGRAMS.token, programAddress('events'), PROGRAMS.channels],
    ...(seller === operator ? [] : [accountOf(seller)]),
  ]
  const inner = {
    separate: legs.map(transferChecked).map(tokenInstruction),
    batch: [tokenInstruction({ type: 'batch', info: { instructions: legs.map(transferChecked) } })],
    'unparsed-batch': [
      unparsed(
        PROGRAMS.token,
        [255, ...legs.flatMap(({ amount }) => [4, 10, 12, ...littleEndian(amount), 6])],
        legs.flatMap(({ to }) => [accountOf(address), MINT, accountOf(to), address]),
      ),
    ],
  }[form]
  const instructions = [[unparsed(PROGRAMS.channels, [7], accounts), ...inner]]
  return { feePayer: operator, version: 0, instructions, legs }
}
