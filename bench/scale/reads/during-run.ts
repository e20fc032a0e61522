// Load while a run is rated and published. Each answer must be the one given before the run, or the one given after it.
import { gunzipSync } from 'node:zlib'
import { digestOf } from '@/lib/core/digest'
import { Dice } from '../index/dice'
import { type Answer, onEachConnection, percentile, type Send, withClient } from './client'
import { API, type Ask, type Draw, PAGES } from './requests'
import { type Served, withSite } from './site'

const OF_EACH = { route: 100, page: 5 }
/** What a run decides, as the API and the pages spell it: dates, services in their order, figures and decisions. */
const RATED =
  /"(?:asOf|id|tier|rank|score|decision|total)":[^,]+|<a [^>]*href="\/services\/[^"#]+"|<time [^>]+|<\/html>/g

export interface LoadedRun {
  requests: number
  errors: number
  wrong: number
  /** Of the API's answers. */
  p95: number
  slowest: number
}

function gistOf({ chunks, isGzipped }: Answer): string {
  const body = Buffer.concat(chunks)
  return digestOf(String((isGzipped ? gunzipSync(body) : body).toString('latin1').match(RATED)))
}

async function gistsOf(send: Send, asks: Ask[]): Promise<string[]> {
  const gists: string[] = []
  for (const ask of asks) gists.push(gistOf(await send(ask)))
  return gists
}

/** Keeps every connection busy until `work` ends. */
export function loadWhile(served: Served, work: () => Promise<unknown>): Promise<LoadedRun> {
  return withSite(served, ({ origin, sample }) =>
    withClient(origin, async (send) => {
      const dice = new Dice('during a run')
      const drawn = (draws: Record<string, Draw>, count: number): Ask[] =>
        Object.values(draws).flatMap((draw) => Array.from({ length: count }, () => draw(dice, sample)))
      const asks = [...drawn(API, OF_EACH.route), ...drawn(PAGES, OF_EACH.page)]
      const before = await gistsOf(send, asks)

      const seen: { index: number; ms: number; gist: string | null }[] = []
      let isOver = false
      const working = work().finally(() => {
        isOver = true
      })
      const loading = onEachConnection(
        () => isOver,
        async () => {
          const index = dice.between(0, asks.length - 1)
          const answer = await send(asks[index] as Ask)
          seen.push({ index, ms: answer.ms, gist: answer.status === 200 ? gistOf(answer) : null })
        },
      )
      await Promise.all([working, loading])

      const after = await gistsOf(send, asks)
      const times = seen.filter(({ index }) => asks[index]?.path.startsWith('/api/')).map(({ ms }) => ms)
      return {
        requests: seen.length,
        errors: seen.filter(({ gist }) => gist === null).length,
        wrong: seen.filter(({ index, gist }) => gist && gist !== before[index] && gist !== after[index])
          .length,
        p95: percentile(times, 0.95),
        slowest: percentile(times, 1),
      }
    }),
  )
}
