import type { Hex } from 'viem'
import { z } from 'zod'

const hex = z
  .string()
  .regex(/^0x[\da-f]*$/i)
  .transform((text) => text.toLowerCase() as Hex)

export const quantity = z.union([hex.transform(Number), z.number()]).pipe(z.int().nonnegative())

export const rpcLog = z.object({
  address: hex,
  topics: z.array(hex),
  data: hex,
  blockNumber: quantity,
  transactionHash: hex,
  logIndex: quantity,
  /** In seconds. Not every node gives it, and some give 0 for "unknown". */
  blockTimestamp: quantity.nullish(),
  removed: z.boolean().nullish(),
})

/** An EVM log, with its hex in lower case. */
export type Log = z.infer<typeof rpcLog>

/** Both ends are included. */
export interface BlockRange {
  from: number
  to: number
}

/** What is left of a range without the others, in order. */
export function rangeWithout(range: BlockRange, others: readonly BlockRange[]): BlockRange[] {
  const left: BlockRange[] = []
  let { from } = range
  for (const other of others.toSorted((one, next) => one.from - next.from)) {
    if (other.from > from) left.push({ from, to: Math.min(other.from - 1, range.to) })
    from = Math.max(from, other.to + 1)
  }
  return [...left, { from, to: range.to }].filter((part) => part.from <= part.to)
}
