import pLimit from 'p-limit'
import { log } from '@/lib/core/log'
import { DAY_MS } from '@/lib/core/time'
import { nightsToSimulate } from '@/lib/runs/schedule'
import type { Child } from './child'
import type { Lifetime } from './lifetime'
import { openBureauAt, type SandboxBureau } from './sandbox-bureau'

const CLOCK_REFRESH_MS = 10_000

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
export function keepTime(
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
