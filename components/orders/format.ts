import { usdcAsDollars } from '@/lib/core/money'

/** To the last unit, since someone is to pay or be paid it. */
export function exactUsdc(amount: string): string {
  return `${usdcAsDollars(amount)} USDC`
}
