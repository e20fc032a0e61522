import type { Database } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
import { stepOf, ungradedIn } from '@/lib/graph/funnel'
import type { NetworkTotals, ServiceDemand, Step } from '@/lib/graph/report'
import type { Edition } from './edition'

export const BLIND_SPOTS = ['not_credited', 'rotating', 'not_read'] as const
export type BlindSpot = (typeof BLIND_SPOTS)[number]

export type Window = NetworkTotals['window']

export interface DemandView extends ServiceDemand {
  testPayments: Step
  window: Window | null
  /** Why its figures say nothing. Their zeros must then not be shown. */
  blindSpot: BlindSpot | null
  isLowerBound: boolean
}

export function windowOf({ summary }: Edition, network: string): Window | null {
  return summary.payments?.find((source) => source.network === network)?.totals?.window ?? null
}

function blindSpotOf({ coverage, isRotating, funnel }: ServiceDemand): BlindSpot | null {
  if (coverage === null) return 'not_credited'
  if (isRotating && funnel.payments.count === 0) return 'rotating'
  return coverage === 0 ? 'not_read' : null
}

/** A service's demand on each network where it names a wallet. Null when the edition read no payments at all. */
export async function listDemand(
  db: Database,
  edition: Edition,
  serviceId: string,
): Promise<DemandView[] | null> {
  if (!edition.summary.payments?.some(({ totals }) => totals)) return null
  const rows = await lookUp<{ network: string; demand: ServiceDemand }>(db)`
    SELECT network, demand FROM service_demand WHERE run_id = ${edition.id} AND service_id = ${serviceId} ORDER BY network`
  return rows.map(({ network, demand }) => {
    return {
      ...demand,
      testPayments: demand.testPayments ?? stepOf([]),
      window: windowOf(edition, network),
      blindSpot: blindSpotOf(demand),
      isLowerBound: demand.isRotating || demand.coverage !== 1 || ungradedIn(demand) > 0,
    }
  })
}
