// Which of a service's probes something can still rest on. docs/retention.md gives the argument.
import { groupBy } from '@/lib/core/collections'
import type { Reason } from '@/lib/core/verdicts'
import { SUBMISSION_GRACE_DAYS } from '@/lib/ingest/delist'
import { correctedNights, type Rulings, setAside } from '@/lib/ratings/corrected'
import type { ProbedEndpoint } from '@/lib/ratings/records'
import { RULES } from '@/lib/scoring/rules'
import { isCounted, outcomeOf } from '@/lib/scoring/uptime'

/** The running uptime is shown for a window of nights, each with a window behind it. The second is also room for rulings. */
const COUNTED_KEPT = 2 * RULES.uptime.window
const NEVER_ASKED: Reason[] = ['host_budget', 'our_network']

type Probe = ProbedEndpoint['probes'][number]
/** Runs, by endpoint. */
type Kept = Map<number, Set<number>>

export interface CitedEndpoint extends ProbedEndpoint {
  /** The runs of the probes that something names. */
  cited: number[]
}

const runOf = ([run]: Probe): number => run

function lastRuns(probes: Probe[], count: number, test: (reason: Reason, run: number) => boolean): number[] {
  return probes
    .filter(([run, reason]) => test(reason, run))
    .slice(-count)
    .map(runOf)
}

/** What is read of one endpoint, whatever its siblings did. */
function neededAlone({ probes, cited }: CitedEndpoint): number[] {
  const confirmed = probes.filter(([, reason]) => reason === 'ok').map(runOf)
  return [
    ...cited,
    ...confirmed.slice(0, 1),
    ...confirmed.slice(-1),
    ...lastRuns(probes, RULES.uptime.window, () => true),
    ...lastRuns(probes, RULES.tiers.failing.lastProbes, (reason) => outcomeOf(reason) === 'gated'),
    ...lastRuns(probes, 1, (reason) => !NEVER_ASKED.includes(reason)),
    ...lastRuns(probes, SUBMISSION_GRACE_DAYS, (reason) => ![...NEVER_ASKED, 'our_error'].includes(reason)),
  ]
}

/** Every endpoint is taken to speak for the service, since a later listing or answer can make any of them do so. */
function keepWindows(kept: Kept, endpoints: ProbedEndpoint[], rulings: Rulings): void {
  const speaking = endpoints.map((endpoint) => ({ ...endpoint, isVouchedFor: true }))
  const nights = correctedNights(speaking, rulings)
  const counted = new Set(nights.filter(({ outcome }) => isCounted(outcome)).map(({ run }) => run))
  const lastGated = nights.findLast(({ outcome }) => outcome === 'gated')?.run
  for (const { id, probes } of setAside(endpoints, rulings)) {
    const runs = [
      ...lastRuns(probes, COUNTED_KEPT, (reason) => isCounted(outcomeOf(reason))),
      ...lastRuns(probes, COUNTED_KEPT, (reason, run) => isCounted(outcomeOf(reason)) && counted.has(run)),
      ...lastRuns(probes, 1, (_, run) => run === lastGated),
    ]
    for (const run of runs) kept.get(id)?.add(run)
  }
}

interface Voice {
  id: number
  run: number
  isConfirmed: boolean
  /** The earlier runs that say whether the endpoint had ever confirmed, and whether it had failed since. */
  restsOn: number[]
}

function voicesOf({ id, probes, cited }: CitedEndpoint): Voice[] {
  const mayBeRuled = new Set(cited)
  let [since, hasFailed]: [number[], boolean] = [[], false]
  return probes.map(([run, reason]) => {
    const voice = { id, run, isConfirmed: reason === 'ok', restsOn: since }
    if (voice.isConfirmed) [since, hasFailed] = [[run], false]
    else if (since.length > 0 && !hasFailed && outcomeOf(reason) === 'down')
      [since, hasFailed] = [[...since, run], !mayBeRuled.has(run)]
    return voice
  })
}

/**
 * Part of a night could read as another outcome: a dead route without its working sibling is a failure. So a night
 * that stays keeps a confirmed probe, or if it has none, every probe and what each rests on.
 */
function keepNightsTrue(kept: Kept, endpoints: CitedEndpoint[]): void {
  const nights = [...groupBy(endpoints.flatMap(voicesOf), ({ run }) => run)]
  // Newest first, since a night rests only on earlier ones.
  for (const [run, voices] of nights.sort(([one], [other]) => other - one)) {
    const staying = voices.filter(({ id }) => kept.get(id)?.has(run))
    if (staying.length === 0 || staying.some(({ isConfirmed }) => isConfirmed)) continue
    const confirmed = voices.find(({ isConfirmed }) => isConfirmed)
    if (confirmed) kept.get(confirmed.id)?.add(run)
    else
      for (const { id, restsOn } of voices) for (const needed of [run, ...restsOn]) kept.get(id)?.add(needed)
  }
}

/** The probes of one service, up to the run `lastExpired`, that nothing needs. They must go together or not at all. */
export function unneededProbes(
  endpoints: CitedEndpoint[],
  rulings: Rulings,
  lastExpired: number,
): { endpointId: number; runId: number }[] {
  const kept: Kept = new Map(
    endpoints.map((endpoint) => {
      const recent = endpoint.probes.map(runOf).filter((run) => run > lastExpired)
      return [endpoint.id, new Set([...recent, ...neededAlone(endpoint)])]
    }),
  )
  keepWindows(kept, endpoints, rulings)
  // An appeal may reverse a ruling.
  if (rulings.corrections.length > 0) keepWindows(kept, endpoints, { corrections: [] })
  keepNightsTrue(kept, endpoints)
  return endpoints.flatMap(({ id, probes }) =>
    probes.flatMap(([run]) => (kept.get(id)?.has(run) ? [] : { endpointId: id, runId: run })),
  )
}
