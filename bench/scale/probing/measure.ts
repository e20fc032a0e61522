import { temporaryDataDir } from '@/bench/data-dir'
import { openInstance } from '@/cli/instance'
import type { Lifetime } from '@/cli/lifetime'
import { type Config, readConfig } from '@/lib/core/config'
import { startJob } from '../jobs'
import { serverCpuMs, serverOf } from '../usage'
import { checkStored, listAll, type Stored } from './database'
import type { Pacing } from './pacing'
import { populationOf } from './population'
import type { ProberCost } from './prober'
import type { LoopCosts, LoopJob } from './sdk-loop'

export type Settings = Pick<Config, 'hostRps' | 'hostBudget' | 'probeConcurrency' | 'timeoutMs'>

export interface Measured {
  prober: ProberCost
  postgresMs: number
  pacing: Pacing
  stored: Stored
  loops: LoopCosts
}

/** Lists the farm's endpoints in a new database, probes them, and then sends the SDKs' loop round a sample. */
export async function measure(lifetime: Lifetime, divisor: number, settings: Settings): Promise<Measured> {
  const hosts = populationOf(divisor)
  // Sandbox mode takes every `.test` name to one loopback port, and contacts nothing else.
  const sandbox = readConfig({ ASSAY_MODE: 'sandbox', ASSAY_DATA_DIR: await temporaryDataDir(lifetime) })
  const { config, db } = await openInstance(lifetime, sandbox)
  await listAll(db, hosts)
  const farm = startJob(lifetime, 'probing/farm', { divisor })
  const port = await farm.nextMessage<number>()

  const server = await serverOf(db)
  const before = await serverCpuMs(server)
  const job: Config = { ...config, ...settings, sandboxPort: port }
  const prober = await startJob(lifetime, 'probing/prober', job).nextMessage<ProberCost>()
  const postgresMs = (await serverCpuMs(server)) - before
  farm.process.send('pacing')
  const pacing = await farm.nextMessage<Pacing>()
  const stored = await checkStored(db, hosts)

  const loopJob: LoopJob = { divisor, port, timeoutMs: settings.timeoutMs }
  const loops = await startJob(lifetime, 'probing/sdk-loop', loopJob).nextMessage<LoopCosts>()
  return {
    prober,
    postgresMs,
    pacing,
    stored,
    loops,
  }
}
