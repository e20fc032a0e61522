import { usdcAsDollars } from '@/lib/core/money'
import { SOLANA, USDC } from '@/lib/core/networks'
import type { Order } from './records'

/** A transfer request. Its text is percent-encoded, since wallets need not read `+` as a space. */
export function solanaPayUrl({ reference, contentHash }: Order, treasury: string, amount: bigint): string {
  const fields = {
    amount: usdcAsDollars(String(amount)).replace(/\.?0+$/, ''),
    'spl-token': USDC[SOLANA],
    reference,
    label: 'Assay',
    message: `Audit of ${contentHash.slice(0, 19)}`,
  }
  const query = Object.entries(fields).map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
  return `solana:${treasury}?${query.join('&')}`
}
