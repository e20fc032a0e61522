import bs58 from 'bs58'
import fc from 'fast-check'
import { expect } from 'vitest'
import { z } from 'zod'
import { parseJson } from '@/lib/core/json'
import { PROGRAMS } from '@/lib/protocols/solana/accounts'
import { address, tokenActionsOf } from '@/lib/protocols/solana/token'
import { fuzz } from './fuzz'
import { mutatedJson } from './mutate-json'
import { mutatedBytes } from './mutate-text'
import { expectShape } from './shapes'

const ACCOUNTS = Array.from({ length: 12 }, (_, at) => bs58.encode(Buffer.alloc(32, at + 1)))
const [source, destination, authority] = ACCOUNTS
const MOST = 2n ** 64n - 1n

function transferOf(amount) {
  const data = Buffer.alloc(9, 3)
  data.writeBigUInt64LE(amount, 1)
  return data
}

const batchOf = (parts) => Buffer.from([255, ...parts.flatMap((data) => [3, data.length, ...data])])
const unparsed = (data) => ({ program: PROGRAMS.token, accounts: ACCOUNTS, data: bs58.encode(data) })

const units = z.bigint().min(0n).max(MOST)
const actions = z.array(
  z.union([
    z.strictObject({
      kind: z.literal('transfer'),
      source: address,
      destination: address,
      authority: address,
      amount: units,
    }),
    z.strictObject({ kind: z.literal('supply'), account: address, change: z.bigint().min(-MOST).max(MOST) }),
    z.strictObject({ kind: z.literal('open'), account: address, mint: address, owner: address }),
  ]),
)

const info = { source, destination, authority, tokenAmount: { amount: '10000' } }
const PARSED = [
  { type: 'transferChecked', info },
  { type: 'batch', info: { instructions: [{ type: 'burn', info: { account: source, amount: '5' } }] } },
]
const instructions = fc.oneof(
  // No instruction is longer than a transaction.
  mutatedBytes([transferOf(10_000n), batchOf([transferOf(1n), Buffer.alloc(33, 18)])]).map((data) =>
    unparsed(data.subarray(0, 1232)),
  ),
  mutatedJson(PARSED, ['9'.repeat(15)]).map((json) => ({ program: PROGRAMS.token, parsed: parseJson(json) })),
)

fuzz(
  'a token instruction gives whole actions, or stops the scan',
  { cases: instructions, reaches: [0, 1, 2, 'stopped'] },
  (instruction) => {
    let read: unknown[]
    try {
      read = tokenActionsOf(instruction)
    } catch (error) {
      // A field is missing, or the data ends too soon.
      expect(['ZodError', 'RangeError']).toContain(error.name)
      return 'stopped'
    }
    expectShape(actions, read)
    return read.length
  },
)

fuzz(
  'transfers read the same from their bytes as from a node that parses them',
  { cases: fc.array(fc.bigInt(0n, MOST), { minLength: 1, maxLength: 4 }), share: 0.5 },
  (amounts) => {
    const parts = amounts.map((amount, at) => {
      const [source, destination, authority] = ACCOUNTS.slice(3 * at)
      return { type: 'transfer', info: { source, destination, authority, amount: String(amount) } }
    })
    const read = tokenActionsOf(unparsed(batchOf(amounts.map(transferOf))))
    expect(read.map(({ amount }) => amount)).toEqual(amounts)
    expect(read).toEqual(
      tokenActionsOf({ program: PROGRAMS.token, parsed: { type: 'batch', info: { instructions: parts } } }),
    )
  },
)
