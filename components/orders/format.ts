import type { OrderView } from '@/lib/api/orders/schemas'
import { usdcAsDollars } from '@/lib/core/money'

/** To the last unit, since someone is to pay or be paid it. */
export function exactUsdc(amount: string): string {
  return `${usdcAsDollars(amount)} USDC`
}

export function nameOfSource({ repository, path, url }: OrderView['source']): string {
  return repository ? [repository, path].filter(Boolean).join('/') : (url ?? 'an uploaded file')
}
