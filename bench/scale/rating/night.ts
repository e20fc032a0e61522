import type { Instance } from '@/cli/instance'
import type { Run } from '@/lib/core/run'
import { DRIVER } from '../index/build'
import { startJob, within } from '../jobs'
import { highestDuring, peakResidentMb, serverCpuMs, serverMb, serverOf } from '../usage'
import type { RaterCost, RaterJob } from './rater'

export interface NightCost extends RaterCost {
  /** From the process's start. */
  ms: number
  postgresMs: number
  postgresMb: number
  /** The most that PostgreSQL held at a moment, with the most that the process had held by then. */
  togetherMb: number
}

/** Screens, rates and publishes an open run. */
export function rateNight({ config, db }: Instance, { id, asOf }: Run): Promise<NightCost> {
  return within(async (lifetime) => {
    const server = await serverOf(db)
    const [before, startedAt] = [await serverCpuMs(server), performance.now()]
    const job: RaterJob = { config, run: { id, asOf: asOf.toISOString(), driver: DRIVER } }
    const rater = startJob(lifetime, 'rating/rater', job)
    const cost = rater.nextMessage<RaterCost>()
    let postgresMb = 0
    const togetherMb = await highestDuring(cost, async () => {
      const heldMb = await serverMb(server)
      postgresMb = Math.max(postgresMb, heldMb)
      return heldMb + (await peakResidentMb(rater.process.pid ?? 0))
    })
    const ms = performance.now() - startedAt
    return { ...(await cost), ms, postgresMs: (await serverCpuMs(server)) - before, postgresMb, togetherMb }
  })
}
