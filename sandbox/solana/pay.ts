import { isSolanaAddress } from '@/lib/core/address-checks'
import { Refusal } from '@/lib/core/errors'
import { dollarsAsUsdc } from '@/lib/core/money'
import { MINT } from './accounts'
import { type Draft, referencedTransfer } from './drafts'

const DOLLARS = /^\d{1,6}(\.\d{1,6})?$/

function invalid(cause: string): Refusal {
  return new Refusal(422, 'invalid_input', `The Solana Pay URL ${cause}.`)
}

function amountIn(query: URLSearchParams): string {
  const dollars = query.get('amount') ?? ''
  if (DOLLARS.test(dollars)) return dollarsAsUsdc(dollars)
  throw invalid('needs an amount under a million, with six decimals at most')
}

/** What a wallet sends for a Solana Pay transfer request in USDC. `amount`, in millionths, replaces the one asked. */
export function solanaPayment(url: string, from: string, amount?: bigint | string): Draft {
  const request = URL.parse(url)
  if (request?.protocol !== 'solana:' || !isSolanaAddress(request.pathname))
    throw invalid("must be a transfer request: solana: and the recipient's address")
  const query = request.searchParams
  if (query.get('spl-token') !== MINT) throw invalid('must ask for USDC')
  const references = query.getAll('reference')
  if (!references.every(isSolanaAddress)) throw invalid('has a reference that is not 32 bytes in base58')
  const leg = { from, to: request.pathname, amount: BigInt(amount ?? amountIn(query)) }
  return referencedTransfer(leg, references, query.get('memo'))
}
