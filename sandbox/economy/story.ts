import { faultOn } from '../behaviour/faults'
import { type Clock, unixSeconds } from '../clock'
import { identityChangesOn, registrations } from '../identities/acts'
import { giveFeedback, revokeFeedback } from '../identities/feedback'
import { seededFraction } from '../seeded'
import type { Act, Scene } from './acts'
import { cheatsOn, cheatsOpening } from './cheats'
import { customersOn, customersOpening } from './customers'

// Day n runs from night n to night n + 1. Times are in seconds.

export interface Event {
  time: number
  act: Act
}

/** Wallets are funded and identities registered on this day, and trade begins on the next. */
export const OPENING_DAY = -4

const DAY = 86_400
const BETWEEN_ACTS = 20
/** Each day begins with what happens only once, and this leaves room for it. */
const TRADE_BEGINS = 3600
/** After a long absence, trade is made up only as far back as a run looks. */
const TRADE_MADE_UP = 7 * DAY

/** Feedback that trade does not bring, by day: a monitor's, and a verdict that its author takes back. */
const REVIEWS = new Map<number, () => Scene>([
  [
    -1,
    () => [
      giveFeedback('monitor', 'api.tidewatch.test', 'uptime', 9987, 2),
      giveFeedback('monitor', 'api.tidewatch.test', 'responseTime', 64),
      giveFeedback('monitor', 'api.gaslantern.test', 'uptime', 9950, 2),
      giveFeedback('monitor', 'mcp.lintlamprey.test', 'responseTime', 120),
      giveFeedback('hasty-critic', 'api.pixelplover.test', 'starred', 10),
    ],
  ],
  [3, () => [revokeFeedback('hasty-critic', 'api.pixelplover.test', 1)]],
])

/** What happens after one time and up to another, in order. No two events share a second. */
export function eventsBetween(clock: Clock, after: number, until: number): Event[] {
  const epoch = unixSeconds(clock.startOf(0))
  const dayOf = (time: number): number => Math.floor((time - epoch) / DAY)
  const firstTradingDay = Math.max(OPENING_DAY + 1, dayOf(until - TRADE_MADE_UP))
  const events: Event[] = []
  for (let day = dayOf(after); day <= dayOf(until); day++) {
    const start = epoch + day * DAY
    events.push(...timed(milestonesOn(day), start))
    if (day >= firstTradingDay) events.push(...tradeOn(day, start + TRADE_BEGINS))
  }
  return events.filter(({ time }) => time > after && time <= until)
}

function milestonesOn(day: number): Scene {
  if (day === OPENING_DAY) return [...customersOpening(), ...cheatsOpening(), ...registrations()]
  return [...identityChangesOn(day), ...(REVIEWS.get(day)?.() ?? [])]
}

/** Scenes are shuffled, and each takes place somewhere in its own share of the day. */
function tradeOn(day: number, start: number): Event[] {
  const scenes = [...customersOn(day), ...cheatsOn(day)]
    .map((scene, index) => ({ scene, order: seededFraction('order', day, index) }))
    .filter(({ scene }) => scene.length > 0 && scene.every((act) => isPossible(act, day)))
    .sort((one, other) => one.order - other.order)
  const share = (DAY - TRADE_BEGINS) / scenes.length
  return scenes.flatMap(({ scene }, index) => {
    const slack = share - (scene.length + 1) * BETWEEN_ACTS
    return timed(scene, Math.floor(start + index * share + slack * seededFraction('hour', day, index)))
  })
}

function isPossible(act: Act, day: number): boolean {
  return !('buyer' in act) || faultOn(act.service, Math.max(0, day)) === null
}

function timed(scene: Scene, start: number): Event[] {
  return scene.map((act, index) => ({ act, time: start + (index + 1) * BETWEEN_ACTS }))
}
