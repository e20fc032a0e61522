/** What shows that a transfer was an x402 payment. Stored and published: add, but never rename or remove. */
export const EVIDENCE = {
  eip3009: { label: 'EIP-3009', text: "USDC itself recorded the buyer's signed authorization." },
  permit2: { label: 'Permit2', text: "An x402 proxy settled the buyer's Permit2 signature." },
  escrow: {
    label: 'Batch escrow',
    text: "x402's escrow paid out what buyers had spent from their channels.",
  },
  facilitator: { label: 'Known facilitator', text: 'A known facilitator sent the transaction.' },
  sponsored: {
    label: 'Sponsored',
    text: "It has the shape of x402's Solana payment, with the fee paid by another.",
  },
  plain: { label: 'Plain transfer', text: 'Nothing marks it as an x402 payment.' },
} as const

export type Evidence = keyof typeof EVIDENCE

export const EVIDENCE_IDS = Object.keys(EVIDENCE) as [Evidence, ...Evidence[]]

/** One movement of USDC between wallets. On Solana those are the owners, not their token accounts. */
export interface Transfer {
  transaction: string
  /** With the transaction, it names the transfer: a log's index, or an instruction's. */
  index: number
  /** A block number or a slot. */
  position: number
  /** In milliseconds. */
  at: number
  sender: string
  recipient: string
  amount: bigint
  /** Null until it is graded, which one that was read only to see where money went never is. */
  evidence: Evidence | null
  /** The buyer: usually the sender. Null when a facilitator or an escrow hides who that is. */
  payer: string | null
  /** The name of the known facilitator that sent the transaction, where we looked. */
  facilitator: string | null
}

/** An address that carries other people's money. It is never a buyer, and links nobody to anybody. */
export interface Conduit {
  kind: 'facilitator' | 'escrow' | 'exchange' | 'bridge'
  name: string
}

export type Conduits = ReadonlyMap<string, Conduit>
