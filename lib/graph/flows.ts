import type { Evidence } from '@/lib/protocols/transfer'
import type { ExclusionRule } from './rules'

/** How many transactions are named for one flow, or for one hop. */
export const TRANSACTIONS_NAMED = 5

/** Equal transfers between two wallets on one UTC day, so that a million payments need not be a million rows. */
export interface Flow {
  sender: string
  recipient: string
  /** Null when a facilitator or an escrow hides who it was. */
  payer: string | null
  evidence: Evidence | null
  /** Of each transfer. */
  amount: bigint
  count: number
  /** Of the first, in milliseconds. */
  at: number
  transactions: string[]
}

export interface Cause {
  rule: ExclusionRule
  /** What it went by until later transfers changed its name. */
  formerRule?: ExclusionRule
  via: string[]
  links: string[]
}

/** A flow of verified payments to a seller, and what the rules have made of it so far. */
export interface Payment extends Flow {
  /** The volume that no rule has excluded. */
  open: bigint
  excluded: (Cause & { volume: bigint })[]
}

export function volumeOf({ amount, count }: Pick<Flow, 'amount' | 'count'>): bigint {
  return count === 1 ? amount : amount * BigInt(count)
}

export function total(volumes: Iterable<bigint>): bigint {
  let sum = 0n
  for (const volume of volumes) sum += volume
  return sum
}

export function least(one: bigint, other: bigint): bigint {
  return one < other ? one : other
}

export function shareOf(part: bigint, whole: bigint): number {
  return whole === 0n ? 0 : Number(part) / Number(whole)
}

export function largestFirst<Item>(items: Iterable<Item>, sizeOf: (item: Item) => bigint): Item[] {
  return Array.from(items, (item) => ({ item, size: sizeOf(item) }))
    .sort((one, other) => Number(other.size > one.size) - Number(other.size < one.size))
    .map(({ item }) => item)
}

/** How many of a flow's transfers it takes to make up a volume. */
export function transfersIn({ amount }: Flow, volume: bigint): number {
  return Number((volume + amount - 1n) / amount)
}

export function isVerified({ evidence, amount }: Pick<Flow, 'evidence' | 'amount'>): boolean {
  return evidence !== null && evidence !== 'plain' && amount > 0n
}

export function isPayment(flow: Flow): flow is Payment {
  return 'open' in flow
}

export function openVolume(payments: readonly Payment[]): bigint {
  return total(payments.map(({ open }) => open))
}

/** Excludes at most `limit` from payments that are in time order, newest first, and gives how much that was. */
export function exclude(payments: readonly Payment[], limit: bigint, cause: Cause): bigint {
  let left = limit
  for (let index = payments.length - 1; index >= 0 && left !== 0n; index--) {
    const payment = payments[index] as Payment
    const volume = least(payment.open, left)
    if (volume === 0n) continue
    payment.open -= volume
    payment.excluded.push({ ...cause, volume })
    left -= volume
  }
  return limit - left
}
