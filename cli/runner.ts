import pLimit from 'p-limit'
import type { Config } from '@/lib/core/config'
import { log } from '@/lib/core/log'
import { DAY_MS } from '@/lib/core/time'
import { outlastOutages } from '@/lib/db/outlast'
import type { FinishedRun, RunOptions } from '@/lib/runs/in-process'
import { nightsToSimulate } from '@/lib/runs/schedule'
import { runToTheEnd } from '@/lib/runs/to-the-end'
import { type Child, startChild } from './child'
import { type Instance, openInstance } from './instance'
import type { Lifetime } from './lifetime'
import { nameOnce, openBureauAt, type SandboxBureau, type SandboxReviewer } from './sandbox-bureau'

const CLOCK_REFRESH_MS = 10_000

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

/** Every run of one night tells the bureau the same story at the same time, which it then takes only once. */
function startOfNight(epoch: Date, at: Date): Date {
  return new Date(at.getTime() - ((at.getTime() - epoch.getTime()) % DAY_MS))
}

function goOnWithoutStory(error: unknown): null {
  log.warn("The bureau could not take the sandbox's story", { error })
  return null
}

/**
 * Returns what sets the sandbox's clock, and waits until its chains and its cast have lived up to it.
 * The story starts at the first run. With no time given, it follows the real clock.
 */
function keepTime(
  lifetime: Lifetime,
  sandbox: Child,
  bureau: SandboxBureau,
): (at: Date | null) => Promise<void> {
  const { config, db } = bureau
  const inTurn = pLimit(1)
  let simulated: Date | null = null

  async function tell(): Promise<void> {
    const [at, now] = [simulated, new Date()]
    const first = await db.run.findFirst({ orderBy: { asOf: 'asc' } })
    const holdChains = !at && (await nightsToSimulate(db, now, config.sandboxNights)).length > 0
    const epoch = first?.asOf ?? now
    const opened = at && (await openBureauAt(bureau, startOfNight(epoch, at)).catch(goOnWithoutStory))
    try {
      lifetime.signal.throwIfAborted()
      sandbox.process.send({
        epoch: epoch.toISOString(),
        at: at?.toISOString() ?? null,
        holdChains,
        bureau: opened?.venue,
      })
      await sandbox.nextMessage()
    } finally {
      await opened?.close()
    }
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
