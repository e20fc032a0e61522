// What keeps a payment from being a witness. None of it depends on what the wallet has attested.
import { Refusal } from '@/lib/core/errors'
import { DEMAND, EXCLUSIONS } from '@/lib/graph/rules'
import type { Purchase } from '@/lib/payments/purchases'
import { lateness } from './verdict'

function dependence({ screening }: Purchase): string | null {
  if (!screening?.rule || 2n * screening.independentVolume > screening.volume) return null
  return `Most of what this wallet paid the service is not independent. ${EXCLUSIONS[screening.rule].text}`
}

/** A seller can refund a buyer, or name its wallet as its own, so of the graph's rules only a swarm's stops criticism. */
export function obstacleTo(purchase: Purchase, now: Date): Refusal | null {
  const { at, isCredited, fitsPrice, screening } = purchase
  const obstacle = (code: string, detail: string): Refusal => new Refusal(422, code, detail)
  const late = lateness(at, now)
  if (late) return late
  if (!isCredited)
    return obstacle('not_credited', 'The wallet that was paid is not credited to this service.')
  if (!fitsPrice) return obstacle('no_such_price', 'The amount fits no price that this service has quoted.')
  if (!screening)
    return obstacle(
      'not_screened',
      'This payment has not been screened yet. The next nightly run will do that, and it can then be attested.',
    )
  const swarm = screening.rule === 'common_funder' && dependence(purchase)
  if (swarm) return obstacle('not_independent', swarm)
  if (screening.standing >= DEMAND.standing.threshold) return null
  return obstacle(
    'no_standing',
    `This wallet's standing is ${Math.floor(screening.standing * 100) / 100}, and attesting takes ${DEMAND.standing.threshold}. It grows by paying several sellers on several days.`,
  )
}

export function obstacleToPraise(purchase: Purchase): Refusal | null {
  const reason = dependence(purchase)
  return reason
    ? new Refusal(422, 'not_independent', `${reason} It can witness criticism, but not praise.`)
    : null
}
