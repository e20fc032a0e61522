import type { Config } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'
import type { Order } from './records'

export type Treasuries = Pick<Config, 'baseTreasury' | 'solanaTreasury'>

export function isCheckoutOn({ baseTreasury, solanaTreasury }: Treasuries): boolean {
  return baseTreasury !== null || solanaTreasury !== null
}

export function requireCheckout(config: Treasuries): void {
  if (isCheckoutOn(config)) return
  throw new Refusal(
    503,
    'checkout_off',
    'Checkout is off, since this instance has no treasury. `assay audit` runs the same analysis on your own machine, free.',
  )
}

/** Where an order may be paid now. A treasury that the operator has given up is still watched, but not offered. */
export function offeredTreasuries(config: Treasuries, order: Order): Treasuries {
  const offered = (name: keyof Treasuries): string | null =>
    order[name] === config[name] ? order[name] : null
  return { baseTreasury: offered('baseTreasury'), solanaTreasury: offered('solanaTreasury') }
}
