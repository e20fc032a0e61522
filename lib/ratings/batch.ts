import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import { loadDigests } from '@/lib/search/store'
import { loadDueProcess } from './due-process'
import { loadLastPlacements } from './history'
import { loadOnChain } from './on-chain'
import type { ServiceRecord } from './rate-service'
import { loadEndpoints } from './records'
import { loadReputations } from './reputations'
import { loadSignalSources } from './signal-sources'
import { loadUpheldFindings, loadUpheldIncidents } from './upheld-findings'

export interface Batch {
  ids: string[]
  recordOf(id: string): ServiceRecord
  /** What each service's search document was last made from. */
  searchDigests: Map<string, string>
}

/** All that is known of these services at a run. */
export async function loadBatch(db: Queries, run: Run, ids: string[]): Promise<Batch> {
  const endpointsOf = await loadEndpoints(db, run, ids)
  const onChainOf = await loadOnChain(db, run, ids)
  const reputationOf = await loadReputations(db, run, ids)
  const dueProcessOf = await loadDueProcess(db, ids)
  const upheldOf = await loadUpheldFindings(db, run, ids)
  const incidentsOf = await loadUpheldIncidents(db, run, ids)
  const sourcedOf = await loadSignalSources(db, run, ids)
  const lastPlacementOf = await loadLastPlacements(db, run, ids)
  const recordOf = (id: string): ServiceRecord => ({
    endpoints: endpointsOf(id),
    onChain: onChainOf(id),
    reputation: reputationOf(id),
    dueProcess: dueProcessOf(id),
    upheldFindings: upheldOf(id),
    upheldIncidents: incidentsOf(id),
    sourced: sourcedOf(id),
    lastPlacement: lastPlacementOf(id),
  })
  return { ids, recordOf, searchDigests: await loadDigests(db, ids) }
}
