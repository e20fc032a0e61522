import { findNetwork } from './networks'

const USDC_DECIMALS = 6

/** A count of atomic units in its one spelling, or null. 78 digits hold any uint256. */
export function atomicAmount(value: unknown): string | null {
  return typeof value === 'string' && /^\d{1,78}$/.test(value) ? BigInt(value).toString() : null
}

/** Exact dollars as a decimal string. Null unless the asset is the real USDC of a main network. */
export function usdOf({
  network,
  asset,
  amount,
}: {
  network: string
  asset: string
  amount: string
}): string | null {
  return findNetwork(network)?.usdc === asset ? usdcAsDollars(amount) : null
}

export function usdcAsDollars(amount: string): string {
  const digits = amount.padStart(USDC_DECIMALS + 1, '0')
  const fraction = digits.slice(-USDC_DECIMALS).replace(/0+$/, '').padEnd(2, '0')
  return `${digits.slice(0, -USDC_DECIMALS)}.${fraction}`
}

/** From digits with at most six decimals. */
export function dollarsAsUsdc(dollars: string): string {
  const [whole, fraction = ''] = dollars.split('.')
  return BigInt(whole + fraction.padEnd(USDC_DECIMALS, '0')).toString()
}

/** For reading: exact under a dollar, then cut to cents, and from $10,000 to dollars. It never rounds up. */
export function formatUsdc(amount: string): string {
  const [whole = '0', fraction = ''] = usdcAsDollars(amount).split('.')
  const dollars = BigInt(whole)
  if (dollars === 0n) return `$0.${fraction}`
  return `$${dollars.toLocaleString('en-US')}${dollars < 10_000n ? `.${fraction.slice(0, 2)}` : ''}`
}
