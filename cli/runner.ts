import type { Config } from '@/lib/core/config'
import { log } from '@/lib/core/log'
import { outlastOutages } from '@/lib/db/outlast'
import type { FinishedRun, RunOptions } from '@/lib/runs/in-process'
import { runToTheEnd } from '@/lib/runs/to-the-end'
import { startChild } from './child'
import { type Instance, openInstance } from './instance'
import type { Lifetime } from './lifetime'
import type { SandboxBureau } from './sandbox-bureau'
import { nameOnce, type SandboxReviewer } from './sandbox-cast'
import { keepTime } from './sandbox-clock'

export interface Runner extends Instance {
  run(options: Pick<RunOptions, 'at' | 'report' | 'isWanted'>): Promise<FinishedRun>
}

/** An instance that can run. In sandbox mode that takes the sandbox, in a process of its own, unless one is up. */
export async function openRunner(lifetime: Lifetime, given: Config): Promise<Runner> {
  if (given.mode === 'live' && new URL(given.publicUrl).hostname === 'localhost') {
    log.warn('Set ASSAY_URL and ASSAY_CONTACT, so that the hosts which we probe can reach you.')
  }
  const env = { ASSAY_DATA_DIR: given.dataDir }
  const needsSandbox = given.mode === 'sandbox' && given.sandboxPort === null
  const sandbox = needsSandbox ? startChild(lifetime, 'sandbox', 'sandbox/main.ts', env) : null
  const listening = sandbox?.nextMessage<
    { port: number; reviewers: SandboxReviewer[] } & Pick<SandboxBureau, 'reporters' | 'issuers'>
  >()
  // If the database fails first, that is the error to show.
  listening?.catch(() => {})
  const { db, ...instance } = await openInstance(lifetime, given)
  const { port = given.sandboxPort, reporters = [], reviewers = [], issuers = [] } = (await listening) ?? {}
  const config = { ...instance.config, sandboxPort: port }
  await nameOnce(db, reviewers, new Date())

  const setClock = sandbox ? keepTime(lifetime, sandbox, { config, db, reporters, issuers }) : async () => {}
  await setClock(null)
  return {
    config,
    db,
    async run(options) {
      const run = await runToTheEnd(config, db, {
        ...options,
        signal: lifetime.signal,
        onOpen: ({ asOf }) => setClock(asOf),
      })
      await outlastOutages({ db, signal: lifetime.signal }, () => setClock(null))
      return run
    },
  }
}
