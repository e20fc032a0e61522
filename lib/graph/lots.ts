import { addTo } from '@/lib/core/maps'
import { dayOf } from '@/lib/core/time'
import type { Payment } from './flows'
import { type SellerWallet, servicesCredited } from './ties'

/** A wallet's payments of one amount on one day, which are all credited alike. */
export interface Lot {
  /** Among that wallet's lots. */
  number: number
  payments: Payment[]
  /** 1, unless the amount fits the prices of several services. */
  share: number
}

/** Payments must be in time order. */
function alikeAmong(payments: readonly Payment[]): Payment[][] {
  const groups: Payment[][] = []
  const byAmount = new Map<bigint, Payment[]>()
  for (const payment of payments) {
    const latest = byAmount.get(payment.amount)
    if (latest && dayOf((latest[0] as Payment).at) === dayOf(payment.at)) latest.push(payment)
    else {
      groups.push([payment])
      byAmount.set(payment.amount, groups.at(-1) as Payment[])
    }
  }
  return groups
}

/** The lots that each service is credited with. A platform's wallet has thousands of quotes, and few amounts. */
export function lotsByService(wallet: SellerWallet, payments: readonly Payment[]): Map<string, Lot[]> {
  const lots = new Map<string, Lot[]>()
  for (const [number, alike] of alikeAmong(payments).entries()) {
    const services = servicesCredited(wallet, alike[0] as Payment)
    const lot = { number, payments: alike, share: 1 / services.length }
    for (const service of services) addTo(lots, service, lot)
  }
  return lots
}
