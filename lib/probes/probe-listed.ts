import type { Config } from '@/lib/core/config'
import type { Protocol } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import type { HttpClient } from '@/lib/net/client'
import type { ProbeResult } from './probe'
import { probeOnce } from './probe-once'
import { loadTargets } from './records'

/** No run has this id, so no host counts as probed already. */
const NO_RUN = { id: 0, asOf: new Date(0) }

interface Context {
  config: Config
  db: Database
  http: HttpClient
}

export interface ListedProbe extends ProbeResult {
  endpointId: number
  url: string
  protocol: Protocol
}

/** Probes now, on their listed terms, those of these endpoints that a run would. Nothing is stored. */
export async function probeEachListed({ config, db, http }: Context, ids: number[]): Promise<ListedProbe[]> {
  const hosts = await db.endpoint.findMany({ where: { id: { in: ids } }, distinct: 'host' })
  const targets = await loadTargets(
    db,
    NO_RUN,
    hosts.map(({ host }) => host),
  )
  return Promise.all(
    ids
      .flatMap((id) => targets.find((target) => target.id === id) ?? [])
      .map(async ({ id, href, protocol, listings }) => ({
        endpointId: id,
        url: href,
        ...(await probeOnce(config, http, { url: new URL(href), protocol, listings })),
      })),
  )
}

/** Null for an endpoint that no run would probe: one that is retired, or no longer listed. */
export async function probeListed(context: Context, endpointId: number): Promise<ListedProbe | null> {
  const [result] = await probeEachListed(context, [endpointId])
  return result ?? null
}
