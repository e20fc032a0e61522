import { BASE, SOLANA } from '@/lib/core/networks'
import { MINUTE_MS } from '@/lib/core/time'
import { Prisma } from '@/lib/db/client'
import type { PaymentNetwork } from '@/lib/payments/market'
import type { Tip } from '@/lib/payments/scanner'

const FINALITY_MS = 20 * MINUTE_MS

/** How a network's transfers look. The SQL makes an address or a transaction's name of a text called `seed`. */
export interface Chain {
  network: PaymentNetwork
  /** Of all transfers. */
  share: number
  blockMs: number
  /** How many places a transfer can have in its block or transaction. */
  indexes: number
  evidence: [usual: string, rare: string]
  address: Prisma.Sql
  transaction: Prisma.Sql
}

function base58Of(bytes: string): string {
  return `translate(encode(${bytes}, 'base64'), E'+/0OIl=\\n', 'abcdef')`
}

export const CHAINS: Chain[] = [
  {
    network: BASE,
    share: 0.9,
    blockMs: 2000,
    indexes: 600,
    evidence: ['eip3009', 'permit2'],
    address: Prisma.raw(`'0x' || left(encode(sha256(seed::bytea), 'hex'), 40)`),
    transaction: Prisma.raw(`'0x' || encode(sha256(seed::bytea), 'hex')`),
  },
  {
    network: SOLANA,
    share: 0.1,
    blockMs: 400,
    indexes: 3,
    evidence: ['sponsored', 'facilitator'],
    address: Prisma.raw(base58Of('sha256(seed::bytea)')),
    transaction: Prisma.raw(base58Of('sha512(seed::bytea)')),
  },
]

export function tipOf({ blockMs }: Chain, asOf: Date): Tip {
  const position = Math.floor((asOf.getTime() - FINALITY_MS) / blockMs)
  return { position, hash: '', at: position * blockMs }
}
