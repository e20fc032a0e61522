import { flatMapped } from '@/lib/core/collections'
import type { Remedy, RemedyOf } from '@/lib/policy/cases'
import type { ServiceEvidence } from '@/lib/scoring/evidence'
import { type Night, nightsOf } from '@/lib/scoring/nights'
import { countsAgainstUptime } from '@/lib/scoring/uptime'
import type { DueProcess } from './due-process'
import { ownEndpoints } from './gather'
import type { ProbedEndpoint } from './records'

/** As much of what has been ruled as a service's nights depend on. */
export interface Rulings {
  corrections: { remedy: RemedyOf<'probe'> | { kind: Exclude<Remedy['kind'], 'probe'> } }[]
}

function remediesOf<Kind extends Remedy['kind']>({ corrections }: DueProcess, kind: Kind): RemedyOf<Kind>[] {
  return corrections.map(({ remedy }) => remedy).filter((one): one is RemedyOf<Kind> => one.kind === kind)
}

/** Only a failure is set aside. To lose a success or a gate could only harm the service. */
export function setAside<Endpoint extends ProbedEndpoint>(
  endpoints: Endpoint[],
  { corrections }: Rulings,
): Endpoint[] {
  const rulings = corrections.flatMap(({ remedy }) => (remedy.kind === 'probe' ? remedy : []))
  if (rulings.length === 0) return endpoints
  const ruled = new Set(rulings.map(({ endpointId, runId }) => `${endpointId} ${runId}`))
  return endpoints.map((endpoint) => ({
    ...endpoint,
    probes: endpoint.probes.map((probe) => {
      const [run, reason] = probe
      return ruled.has(`${endpoint.id} ${run}`) && countsAgainstUptime(reason)
        ? [run, 'set_aside', null]
        : probe
    }),
  }))
}

function nightsFrom(endpoints: ProbedEndpoint[]): Night[] {
  return nightsOf(
    flatMapped(ownEndpoints(endpoints), ({ id, probes }) =>
      probes.map(([run, reason, latencyMs]) => ({ run, endpoint: id, reason, latencyMs })),
    ),
  )
}

/**
 * Leaves out what only struck listings named and never confirmed. A listing that is rewritten forgets what it used to
 * name, so an address that none names any more goes too.
 */
function withoutStruck(endpoints: ProbedEndpoint[], { corrections }: Rulings): ProbedEndpoint[] {
  if (!corrections.some(({ remedy }) => remedy.kind === 'listing')) return endpoints
  return endpoints.filter(({ isNamed, probes }) => isNamed || probes.some(([, reason]) => reason === 'ok'))
}

/** Only a night that failed is judged again, since an unmeasured probe would also outrank a sibling's gate. */
export function correctedNights(endpoints: ProbedEndpoint[], rulings: Rulings): Night[] {
  const stored = withoutStruck(endpoints, rulings)
  const [nights, corrected] = [nightsFrom(stored), setAside(stored, rulings)]
  const again = corrected === stored ? nights : nightsFrom(corrected)
  return nights.map((night, index) => (night.outcome === 'down' ? (again[index] ?? night) : night))
}

export function ruledCategory(dueProcess: DueProcess): RemedyOf<'category'> | undefined {
  return remediesOf(dueProcess, 'category').at(-1)
}

/** `screenedWith` are the cases that its demand has already taken into account. */
export function dueProcessEvidence(
  dueProcess: DueProcess,
  screenedWith: number[] = [],
): Pick<ServiceEvidence, 'ownerProofs' | 'corrections' | 'isCategoryCorrected' | 'upheldComplaints'> {
  const cases = [...screenedWith, ...dueProcess.corrections.map(({ caseId }) => caseId)]
  return {
    ownerProofs: dueProcess.ownerProofs,
    corrections: cases.sort((one, other) => one - other),
    isCategoryCorrected: ruledCategory(dueProcess) !== undefined,
    upheldComplaints: remediesOf(dueProcess, 'payment').length,
  }
}
