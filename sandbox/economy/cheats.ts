import { giveFeedback } from '../identities/feedback'
import { authorizeUnasked, buy, DOLLAR, endow, type Scene, transfer } from './acts'
import { REGULARS } from './customers'

const PAYS_ITSELF = 'walletwick.test'
const FUNDS_ITS_PAYERS = 'chartchough.test'
const RUNS_A_RING = 'runrabbet.test'
const HIRES_SWARMS = 'railruff.test'
const HAS_A_RIVAL = 'api.findwell.test'

const SWARM_SIZE = 9

export function cheatsOpening(): Scene {
  return [PAYS_ITSELF, FUNDS_ITS_PAYERS, RUNS_A_RING].map((host) => endow(host, 500 * DOLLAR))
}

/** Demand that is not what it seems. Each kind recurs within any seven days. */
export function cheatsOn(day: number): Scene[] {
  const every = (days: number, scene: (day: number) => Scene): Scene => (day % days === 0 ? scene(day) : [])
  return [
    [buy(PAYS_ITSELF, PAYS_ITSELF)],
    fundedPayer(day),
    every(2, ring),
    every(5, swarm),
    every(6, sabotage),
    every(4, puffery),
  ]
}

function fundedPayer(day: number): Scene {
  const purchase = buy(`shill#${Math.abs(day % 4)}`, FUNDS_ITS_PAYERS)
  return [transfer(FUNDS_ITS_PAYERS, purchase.buyer, 1.5 * purchase.route.price), purchase]
}

/** Five hops, of which only the last is a purchase. */
function ring(): Scene {
  const purchase = buy('ring#4', RUNS_A_RING)
  const hops = [1, 2, 3, 4].map((hop) =>
    transfer(hop === 1 ? RUNS_A_RING : `ring#${hop - 1}`, `ring#${hop}`, purchase.route.price),
  )
  return [...hops, purchase]
}

function swarm(day: number): Scene {
  const funder = `swarm#${day}`
  const purchases = Array.from({ length: SWARM_SIZE }, (_, index) => buy(`${funder}#${index}`, HIRES_SWARMS))
  const funding = purchases.map(({ buyer, route }) => transfer(funder, buyer, 2 * route.price))
  return [endow(funder, DOLLAR), ...funding, ...purchases]
}

/** Tries to make an honest seller look concentrated, and its customers look like one wallet's swarm. */
function sabotage(): Scene {
  return [
    endow('rival', 2501 * DOLLAR),
    authorizeUnasked('rival', HAS_A_RIVAL, 2500 * DOLLAR),
    ...REGULARS.map((customer) => transfer('rival', customer, 1)),
  ]
}

/** Feedback from wallets that never paid. */
function puffery(day: number): Scene {
  return [
    giveFeedback(`admirer#${day}`, PAYS_ITSELF, 'starred', 100),
    giveFeedback(`heckler#${day}`, HAS_A_RIVAL, 'starred', 0),
  ]
}
