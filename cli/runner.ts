import pLimit from 'p-limit'
import type { Config } from '@/lib/core/config'
import type { Progress } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { type FinishedRun, runInProcess } from '@/lib/runs/in-process'
import { nightsToSimulate } from '@/lib/runs/schedule'
import { type Child, startChild } from './child'
import { type Instance, openInstance } from './instance'
import type { Lifetime } from './lifetime'

const CLOCK_REFRESH_MS = 10_000

export interface Runner extends Instance {
  run(options: { at?: Date; report?(progress: Progress): void }): Promise<FinishedRun>
}

/** An instance that can run. In sandbox mode that takes the sandbox, in a process of its own. */
export async function openRunner(lifetime: Lifetime, given: Config): Promise<Runner> {
  if (given.mode === 'live' && new URL(given.publicUrl).hostname === 'localhost') {
    console.error('Set ASSAY_URL and ASSAY_CONTACT, so that the hosts which we probe can reach you.')
  }
  const env = { ASSAY_DATA_DIR: given.dataDir }
  const sandbox = given.mode === 'sandbox' ? startChild(lifetime, 'sandbox', 'sandbox/main.ts', env) : null
  const listening = sandbox?.nextMessage<{ port: number }>()
  // If the database fails first, that is the error to show.
  listening?.catch(() => {})
  const { db, ...instance } = await openInstance(lifetime, given)
  const config = { ...instance.config, sandboxPort: (await listening)?.port ?? null }

  const setClock = sandbox ? keepTime(lifetime, sandbox, config, db) : async () => {}
  await setClock(null)
  return {
    config,
    db,
    async run(options) {
      const run = await runInProcess(config, db, {
        ...options,
        signal: lifetime.signal,
        onOpen: ({ asOf }) => setClock(asOf),
      })
      await setClock(null)
      return run
    },
  }
}

/**
 * Returns what sets the sandbox's clock, and waits until its chains have lived up to it.
 * The story starts at the first run. With no time given, it follows the real clock.
 */
function keepTime(
  lifetime: Lifetime,
  sandbox: Child,
  config: Config,
  db: Database,
): (at: Date | null) => Promise<void> {
  const inTurn = pLimit(1)
  let simulated: Date | null = null

  async function tell(): Promise<void> {
    const [at, now] = [simulated, new Date()]
    const first = await db.run.findFirst({ orderBy: { asOf: 'asc' } })
    const holdChains = !at && (await nightsToSimulate(db, now, config.sandboxNights)).length > 0
    lifetime.signal.throwIfAborted()
    sandbox.process.send({
      epoch: (first?.asOf ?? now).toISOString(),
      at: at?.toISOString() ?? null,
      holdChains,
    })
    await sandbox.nextMessage()
  }

  // Another command on the same database may run the nights that this sandbox is waiting for.
  const refresh = setInterval(() => {
    if (!simulated) inTurn(tell).catch(() => {})
  }, CLOCK_REFRESH_MS)
  lifetime.onEnd(() => inTurn(() => clearInterval(refresh)))

  return (at) => {
    simulated = at
    return inTurn(tell)
  }
}
