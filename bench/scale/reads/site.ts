import { once } from 'node:events'
import { startChild } from '@/cli/child'
import { withLifetime } from '@/cli/lifetime'
import { ensureBuilt } from '@/cli/site/build'
import { siteSettings } from '@/cli/site/serve'
import { readConfig } from '@/lib/core/config'
import { openDatabase } from '@/lib/db/client'
import { freePort } from '@/test/free-port'
import { loadSample, type Sample } from './sample'

/** A sandbox-mode database with a published run, and the folder that has its key. */
export interface Served {
  databaseUrl: string
  dataDir: string
}

export interface Site {
  origin: string
  pid: number
  sample: Sample
}

const SETTINGS = { ASSAY_BIND: '127.0.0.1', ASSAY_RATE_LIMIT: '1000000' }

/** The production site, in the process that `assay start` gives it. It is not started again if it dies. */
export async function withSite<Result>(
  { databaseUrl, dataDir }: Served,
  work: (site: Site) => Promise<Result>,
): Promise<Result> {
  const db = openDatabase(databaseUrl)
  const sample = await loadSample(db).finally(() => db.$disconnect())
  let result: Result | undefined
  await withLifetime(async (lifetime) => {
    await ensureBuilt(lifetime.signal)
    const config = { ...readConfig({ ASSAY_DATA_DIR: dataDir, PORT: String(await freePort()) }), databaseUrl }
    const site = startChild(lifetime, 'site', 'cli/site/server.mjs', { ...siteSettings(config), ...SETTINGS })
    const { problem } = await site.nextMessage<{ problem: string | null }>()
    if (problem) throw new Error(problem)
    const origin = `http://${SETTINGS.ASSAY_BIND}:${config.port}`
    const stopped = once(lifetime.signal, 'abort').then(() => Promise.reject(lifetime.signal.reason))
    result = await Promise.race([work({ origin, pid: site.process.pid as number, sample }), stopped])
  })
  return result as Result
}
