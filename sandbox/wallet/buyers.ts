import type { Service } from '../catalogue/types'
import { type Clock, unixSeconds } from '../clock'
import { REGULARS } from '../economy/customers'
import { eventsBetween } from '../economy/story'
import { solanaBuyersOn } from '../solana/trade'

const DAYS = 7

/** Who paid a service on Base in the week before the last night. Those who leave attesting to a visitor come first. */
export function baseBuyersOf(service: Service, clock: Clock): string[] {
  const [from, until] = [clock.startOf(clock.night - DAYS), clock.startOf(clock.night)]
  const buyers = eventsBetween(clock, unixSeconds(from), unixSeconds(until)).flatMap(({ act }) =>
    'buyer' in act && act.service === service ? [act.buyer] : [],
  )
  return [...new Set(buyers)].sort((one, other) => REGULARS.indexOf(other) - REGULARS.indexOf(one))
}

/** Likewise on Solana, the latest first. */
export function solanaBuyersOf(service: Service, { night }: Clock): string[] {
  const nights = Array.from({ length: DAYS }, (_, ago) => night - 1 - ago)
  return [...new Set(nights.flatMap((earlier) => solanaBuyersOn(service, earlier)))]
}
