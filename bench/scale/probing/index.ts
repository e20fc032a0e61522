import { readConfig } from '@/lib/core/config'
import { formatCount } from '@/lib/core/text'
import type { Figure } from '../figure'
import { within } from '../jobs'
import { type Measured, measure, type Settings } from './measure'
import { LATENCY_MS } from './population'
import type { LoopCost } from './sdk-loop'

const NONE = { under: 1 }

function runFigures({ prober, stored, pacing }: Measured, { hostRps }: Settings): Figure[] {
  return [
    {
      name: `Planning, probing and storing ${formatCount(stored.probes)} endpoints`,
      unit: 's',
      value: prober.seconds,
      baseline: { name: "the busiest host's requests at its pace", value: pacing.mostInAll / hostRps },
      target: { under: 600 },
    },
    {
      name: 'Probes',
      unit: 'per second',
      value: stored.probes / prober.seconds,
      baseline: { name: "a peer's published rate, not measured here", value: 14 },
    },
    { name: 'Requests', unit: 'count', value: pacing.requests },
    { name: "The prober's peak memory", unit: 'MB', value: prober.peakMegabytes, target: { under: 1000 } },
  ]
}

function cpuFigures({ prober, postgresMs, stored, loops }: Measured): Figure[] {
  const beside = (name: string, loop: LoopCost): Figure['baseline'] => ({
    name,
    value: loop.cpuMs / loop.probes,
  })
  const plain = beside("a plain loop over the SDKs' clients", loops.plain)
  const value = prober.cpuMs / stored.probes
  return [
    { name: "The prober's CPU per probe", unit: 'ms', value, baseline: plain, target: { times: 0.5 } },
    {
      name: '  The same',
      unit: 'ms',
      value,
      baseline: beside('those clients flat out, unpaced', loops.flatOut),
    },
    { name: "  With PostgreSQL's", unit: 'ms', value: value + postgresMs / stored.probes, baseline: plain },
    { name: "The SDKs' wrong results", unit: 'count', value: loops.plain.wrong + loops.flatOut.wrong },
  ]
}

/** As the farm saw it, so its own delays are in these. One request more can fall inside a window's edge. */
function paceFigures({ pacing }: Measured, { hostRps }: Settings): Figure[] {
  const busiest = (name: string, value: number, seconds: number): Figure => ({
    name,
    unit: 'count',
    value,
    baseline: { name: 'the pace', value: hostRps * seconds },
    target: { under: hostRps * seconds + 2 },
  })
  return [
    {
      name: 'Shortest gap between requests to a host',
      unit: 'ms',
      value: pacing.shortestGapMs,
      baseline: { name: 'the pace', value: 1000 / hostRps },
    },
    busiest('Most requests to a host in a second', pacing.mostInOneSecond, 1),
    busiest('Most in ten seconds', pacing.mostInTenSeconds, 10),
  ]
}

function fairnessFigures({ stored: { wrong, blamed, latencies } }: Measured): Figure[] {
  const latency = (name: string, share: number): Figure => ({
    name,
    unit: 'ms',
    value: latencies[Math.floor(share * (latencies.length - 1))] ?? 0,
    baseline: { name: "the farm's delay", value: LATENCY_MS },
  })
  return [
    { name: 'Endpoints with no probe, or a wrong one', unit: 'count', value: wrong, target: NONE },
    { name: 'Healthy endpoints found down', unit: 'count', value: blamed, target: NONE },
    latency('Stored latency, p1', 0.01),
    latency('Stored latency, median', 0.5),
    latency('Stored latency, p99', 0.99),
  ]
}

/** Probes 100,000 endpoints on 5,000 hosts, over `divisor`, at live mode's default settings. */
export async function measureProbing(divisor: number): Promise<Figure[]> {
  const { hostRps, hostBudget, probeConcurrency, timeoutMs } = readConfig({ ASSAY_MODE: 'live' })
  const settings = { hostRps, hostBudget, probeConcurrency, timeoutMs }
  const measured = await within((lifetime) => measure(lifetime, divisor, settings))
  return [runFigures, cpuFigures, paceFigures, fairnessFigures].flatMap((figures) =>
    figures(measured, settings),
  )
}
