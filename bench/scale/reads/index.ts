import { sum } from '@/lib/core/collections'
import { besideTenth, type Figure } from '../figure'
import { residentMb } from '../usage'
import { withClient } from './client'
import { type Downloads, measureDownloads } from './download'
import type { LoadedRun } from './during-run'
import { type Latencies, measureLatencies } from './latency'
import { type Served, withSite } from './site'

export { type LoadedRun, loadWhile } from './during-run'
export type { Served } from './site'

const TARGET = { under: 100, times: 1.5 }

export interface Reads {
  /** From when the site listens, so it includes reading the run into memory. */
  firstSearchMs: number
  downloads: Downloads
  latencies: Latencies
  /** After all the load. */
  siteMb: number
}

export function measureReads(served: Served): Promise<Reads> {
  return withSite(served, async (site) => ({
    firstSearchMs: (await withClient(site.origin, (send) => send({ path: '/api/v1/search?q=weather' }))).ms,
    downloads: await measureDownloads(site),
    latencies: await measureLatencies(site),
    siteMb: await residentMb(site.pid),
  }))
}

function runFigures({ requests, errors, wrong, p95, slowest }: LoadedRun): Figure[] {
  const baseline = { name: 'requests', value: requests }
  return [
    { name: 'During a run: errors', unit: 'count', value: errors, baseline, target: { under: 1 } },
    {
      name: 'During a run: answers of neither edition',
      unit: 'count',
      value: wrong,
      baseline,
      target: { under: 1 },
    },
    { name: "During a run: the API's p95", unit: 'ms', value: p95 },
    { name: "During a run: the API's slowest answer", unit: 'ms', value: slowest },
  ]
}

export function readFigures(full: Reads, tenth: Reads, during?: LoadedRun): Figure[] {
  const both = besideTenth(full, tenth)
  const names = Object.keys(full.latencies) as (keyof Latencies)[]
  const errorsOf = ({ latencies }: Reads): number => sum(Object.values(latencies).map(({ errors }) => errors))
  return [
    ...names.map((name) => both(`${name}: p95`, 'ms', ({ latencies }) => latencies[name].p95, TARGET)),
    ...names.map((name) => both(`${name}: rate`, 'per second', ({ latencies }) => latencies[name].perSecond)),
    both('Errors in those', 'count', errorsOf, { under: 1 }),
    both('The first search after a start', 'ms', ({ firstSearchMs }) => firstSearchMs),
    both("The site's memory after those", 'MB', ({ siteMb }) => siteMb),
    ...(during ? runFigures(during) : []),
    both('/data.json: size', 'MB', ({ downloads }) => downloads.size),
    both("/data.json: the site's growth, one reader", 'MB', ({ downloads }) => downloads.alone),
    both('/data.json: in all, after one that stalls', 'MB', ({ downloads }) => downloads.stalled),
    both('/data.json: in all, after eight at once', 'MB', ({ downloads }) => downloads.together),
  ]
}
