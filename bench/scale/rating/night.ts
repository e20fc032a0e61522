import type { Instance } from '@/cli/instance'
import type { Run } from '@/lib/core/run'
import { DRIVER } from '../index/build'
import { startJob, within } from '../jobs'
import { highestDuring, serverCpuMs, serverMb, serverOf } from '../usage'
import type { RaterCost, RaterJob } from './rater'

export interface NightCost extends RaterCost {
  /** From the process's start. */
  ms: number
  postgresMs: number
  postgresMb: number
}

/** Screens, rates and publishes an open run. */
export function rateNight({ config, db }: Instance, { id, asOf }: Run): Promise<NightCost> {
  return within(async (lifetime) => {
    const server = await serverOf(db)
    const [before, startedAt] = [await serverCpuMs(server), performance.now()]
    const job: RaterJob = { config, run: { id, asOf: asOf.toISOString(), driver: DRIVER } }
    const cost = startJob(lifetime, 'rating/rater', job).nextMessage<RaterCost>()
    const postgresMb = await highestDuring(cost, () => serverMb(server))
    const ms = performance.now() - startedAt
    return { ...(await cost), ms, postgresMs: (await serverCpuMs(server)) - before, postgresMb }
  })
}
