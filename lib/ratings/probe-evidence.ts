import { median } from '@/lib/core/collections'
import { addDays } from '@/lib/core/time'
import { PROTOCOLS, type Protocol } from '@/lib/core/verdicts'
import { isFresh } from '@/lib/scoring/evidence'
import type { Night } from '@/lib/scoring/nights'
import type { Outage, ProbeEvidence } from '@/lib/scoring/scorecard/evidence'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import type { SignalId } from '@/lib/scoring/scorecard/signals'
import { isCounted, outcomeOf } from '@/lib/scoring/uptime'
import { type Calendar, ownEndpoints } from './gather'
import type { ProbedEndpoint } from './records'

/** The start of a signal's window. */
export function windowStart(signal: SignalId, asOf: Date): Date {
  return addDays(asOf, -(SCORECARD.signals[signal].windowDays ?? 0))
}

function outagesIn(counted: Night[], { timeOf }: Calendar): Outage[] {
  const outages: Outage[] = []
  counted.forEach(({ run, outcome }, index) => {
    if (outcome !== 'down') return
    const [time, open] = [timeOf(run).toISOString(), outages.at(-1)]
    if (open && counted[index - 1]?.outcome === 'down') Object.assign(open, { to: time, runs: open.runs + 1 })
    else outages.push({ from: time, to: time, runs: 1 })
  })
  return outages
}

function fastestReplies(endpoints: ProbedEndpoint[]): Map<number, number> {
  const fastest = new Map<number, number>()
  for (const { probes } of endpoints)
    for (const [run, reason, latencyMs] of probes)
      if (reason === 'ok' && latencyMs !== null)
        fastest.set(run, Math.min(latencyMs, fastest.get(run) ?? Infinity))
  return fastest
}

/** A protocol is ruled out by a fresh, counted probe of it. One that is not being probed is ruled out by any. */
function unseenProtocols(endpoints: ProbedEndpoint[], { asOf, timeOf }: Calendar): Protocol[] {
  const [probed, counted] = [new Set<Protocol>(), new Set<Protocol>()]
  for (const { protocol, probes } of ownEndpoints(endpoints))
    for (const [run, reason] of probes) {
      if (counted.has(protocol) || !isFresh(timeOf(run), asOf)) continue
      probed.add(protocol)
      if (isCounted(outcomeOf(reason))) counted.add(protocol)
    }
  return PROTOCOLS.filter((protocol) => (probed.has(protocol) ? !counted.has(protocol) : counted.size === 0))
}

/** What a scorecard takes from a service's probes, once rulings have corrected them. */
export function probeEvidenceOf(
  endpoints: ProbedEndpoint[],
  nights: Night[],
  calendar: Calendar,
): ProbeEvidence {
  const countedFor = (signal: SignalId): Night[] => {
    const since = windowStart(signal, calendar.asOf)
    return nights.filter(({ run, outcome }) => isCounted(outcome) && calendar.timeOf(run) > since)
  }
  const confirmedIn = (counted: Night[]): Night[] => counted.filter(({ outcome }) => outcome === 'up')
  const [recent, longer] = [countedFor('uptime30d'), countedFor('incidents90d')]
  const fastest = fastestReplies(endpoints)
  return {
    confirmed: confirmedIn(recent).length,
    counted: recent.length,
    latencyMs: median(confirmedIn(recent).flatMap(({ run }) => fastest.get(run) ?? [])),
    confirmedInIncidentWindow: confirmedIn(longer).length,
    outages: outagesIn(longer, calendar),
    unseenProtocols: unseenProtocols(endpoints, calendar),
  }
}
