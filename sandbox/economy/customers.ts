import { giveFeedback } from '../identities/feedback'
import { seededFraction, seededInteger } from '../seeded'
import { turnOf } from '../turns'
import { buy, DOLLAR, endow, type Scene, transfer } from './acts'

export const REGULARS = Array.from({ length: 15 }, (_, index) => `regular#${index}`)

/** Every regular pays each of these once in four days. All but the last have a proven identity. */
export const FAVOURITES = [
  'api.findwell.test',
  'api.pixelplover.test',
  'api.farefulmar.test',
  'scribeswift.test',
]

const HAS_ONE_BIG_CUSTOMER = 'voicevireo.test'
const REFUNDS = 'shutterslug.test'
const TAKES_INVOICES = 'ocrorchard.test'

/** The rest of the demand. Fewer than ten regulars ever use one of these. */
const NICHES: [host: string, regulars: number, purchasesPerWeek: number][] = [
  ['api.tickerloom.test', 8, 10],
  ['api.tidewatch.test', 7, 8],
  ['tokentern.test', 6, 6],
  ['api.folioflint.test', 5, 5],
  ['lingualoft.test', 5, 5],
  ['deepdredge.test', 6, 4],
  ['api.pagepeeler.test', 4, 4],
  ['keykestrel.test', 3, 4],
  ['grainbell.test', 3, 3],
  ['poolpike.test', 3, 3],
  ['bulk.folioflint.test', 2, 2],
  ['api.vulnvane.test', 2, 2],
  ['crossrate.test', 2, 2],
  ['mintmoss.test', 2, 2],
  ['newsnettle.test', 2, 1],
  [TAKES_INVOICES, 2, 2],
  [HAS_ONE_BIG_CUSTOMER, 2, 1],
]

export function customersOpening(): Scene {
  return [...REGULARS, 'call-centre', 'accounts-payable'].map((holder) =>
    endow(holder, seededInteger(2000, 9000, holder, 'savings') * DOLLAR),
  )
}

/** Honest trade. */
export function customersOn(day: number): Scene[] {
  return [
    ...REGULARS.map((buyer, index) => favouriteOf(buyer, index, day)),
    ...NICHES.flatMap((niche) => nicheTrade(niche, day)),
    passerBy(day),
    Array.from({ length: 2 }, () => buy('call-centre', HAS_ONE_BIG_CUSTOMER)),
    screenshot(day),
    day % 4 === 0 ? [transfer('accounts-payable', TAKES_INVOICES, 2 * DOLLAR)] : [],
  ]
}

function favouriteOf(buyer: string, index: number, day: number): Scene {
  const host = turnOf(FAVOURITES, index + day)
  const chance = (purpose: string): number => seededFraction(buyer, purpose, day)
  const purchase = buy(buyer, host, chance('route') ** 3)
  if (host === FAVOURITES.at(-1) || chance('rates') > 0.1) return [purchase]
  const measure = (min: number, max: number): number => seededInteger(min, max, buyer, 'opinion', day)
  if (chance('tag') < 0.6) return [purchase, giveFeedback(buyer, host, 'starred', measure(75, 100))]
  if (chance('tag') < 0.8) return [purchase, giveFeedback(buyer, host, 'uptime', measure(9900, 9999), 2)]
  return [purchase, giveFeedback(buyer, host, 'responseTime', measure(40, 220))]
}

/** Purchases are evenly spaced, so that no week is without one. */
function nicheTrade([host, regulars, perWeek]: (typeof NICHES)[number], day: number): Scene[] {
  const soldBefore = (when: number): number =>
    Math.floor((when * perWeek) / 7 + seededFraction(host, 'phase'))
  return Array.from({ length: soldBefore(day + 1) - soldBefore(day) }, (_, index) => {
    const seat =
      seededInteger(0, 99, host, 'audience') + seededInteger(1, regulars, host, 'buyer', day, index)
    return [buy(turnOf(REGULARS, seat), host, seededFraction(host, 'route', day, index))]
  })
}

function passerBy(day: number): Scene {
  const buyer = `passer-by#${day}`
  const host = turnOf([...FAVOURITES, 'api.tidewatch.test', 'geogannet.test', 'cloudmarrow.test'], day)
  return [endow(buyer, seededInteger(1, 20, buyer, 'savings') * DOLLAR), buy(buyer, host)]
}

function screenshot(day: number): Scene {
  const purchase = buy(turnOf(REGULARS.slice(0, 5), day), REFUNDS)
  return day % 3 === 0 ? [purchase, transfer(REFUNDS, purchase.buyer, purchase.route.price)] : [purchase]
}
