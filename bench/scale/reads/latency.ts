import { Dice } from '../index/dice'
import { onEachConnection, percentile, type Send, withClient } from './client'
import { API, type Ask, type Draw, PAGES } from './requests'
import type { Site } from './site'

/** Enough for the compiler to have seen each path, and for each connection to have planned its statements. */
const WARM_UP_MS = 4000
const MEASURE_MS = 8000

export interface Latency {
  p95: number
  perSecond: number
  errors: number
}

/** One address for every request, which the site need render only once. */
function popular(draw: Draw): Draw {
  return (_, sample) => draw(new Dice('popular'), sample)
}

export const MEASURES = {
  'GET /api/v1/services': API.table,
  'GET /api/v1/search': API.search,
  'GET /api/v1/services/{id}': API.service,
  'POST /api/v1/check': API.check,
  'Table pages, varied': PAGES.table,
  'Search pages, varied': PAGES.search,
  'Service pages, varied': PAGES.service,
  'The front page, again and again': () => ({ path: '/' }),
  "One service's page, again and again": popular(PAGES.service),
} satisfies Record<string, Draw>

export type Latencies = Record<keyof typeof MEASURES, Latency>

async function keepAsking(send: Send, next: () => Ask, forMs: number): Promise<Latency> {
  const began = performance.now()
  const times: number[] = []
  let errors = 0
  await onEachConnection(
    () => performance.now() - began > forMs,
    async () => {
      const { status, ms } = await send(next())
      times.push(ms)
      if (status !== 200) errors++
    },
  )
  return {
    p95: percentile(times, 0.95),
    perSecond: (1000 * times.length) / (performance.now() - began),
    errors,
  }
}

export function measureLatencies({ origin, sample }: Site): Promise<Latencies> {
  return withClient(origin, async (send) => {
    const measured: [string, Latency][] = []
    for (const [name, draw] of Object.entries<Draw>(MEASURES)) {
      const dice = new Dice('reads', name)
      const next = (): Ask => draw(dice, sample)
      await keepAsking(send, next, WARM_UP_MS)
      measured.push([name, await keepAsking(send, next, MEASURE_MS)])
    }
    return Object.fromEntries(measured) as Latencies
  })
}
