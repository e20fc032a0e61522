import { plural } from '@/lib/core/text'
import { PROTOCOL_LABELS, type Protocol } from '@/lib/core/verdicts'
import { burdenOf } from '../incidents'
import { type Facts, type Reader, type Reading, rounded } from './reading'

export const UNSEEN = 'No recent probe could confirm it or rule it out.'

const NO_RUNS = 'No run in the window has counted.'

export function speaks(protocol: Protocol): Reader {
  return ({ service, probes }) => {
    const value = service.protocols.includes(protocol)
    if (!value && probes.unseenProtocols.includes(protocol)) return UNSEEN
    return { value, finding: `${value ? 'A' : 'No'} recent probe confirmed ${PROTOCOL_LABELS[protocol]}.` }
  }
}

export function uptime30d({ probes: { confirmed, counted } }: Facts): Reading {
  if (counted === 0) return NO_RUNS
  return {
    value: rounded(confirmed / counted),
    sampleSize: counted,
    goodSample: confirmed,
    finding: `Confirmed in ${confirmed} of ${plural(counted, 'counted run')}.`,
  }
}

export function latencyMsP50({ probes: { latencyMs, confirmed } }: Facts): Reading {
  if (latencyMs === null) return `No run in the window was ${confirmed > 0 ? 'timed' : 'confirmed'}.`
  return { value: latencyMs, sampleSize: confirmed, finding: `Over ${plural(confirmed, 'confirmed run')}.` }
}

export function incidents90d(facts: Facts): Reading {
  const { outages, confirmedInIncidentWindow: confirmed } = facts.probes
  const value = outages.length + facts.findings.length
  if (value === 0 && confirmed === 0) return NO_RUNS
  const burden = burdenOf(facts)
  return {
    value,
    input: burden,
    sampleSize: outages.reduce((counted, { runs }) => counted + runs, confirmed),
    goodSample: confirmed,
    finding: `${plural(outages.length, 'outage')} and ${plural(facts.findings.length, 'upheld finding')}: a burden of ${burden}.`,
  }
}
