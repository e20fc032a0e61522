import type { Config } from '@/lib/core/config'
import type { Progress } from '@/lib/core/run'
import { type FinishedRun, runInProcess } from '@/lib/runs/in-process'
import { startChild } from './child'
import { type Instance, openInstance } from './instance'
import type { Lifetime } from './lifetime'

export interface Runner extends Instance {
  run(options: { at?: Date; report?(progress: Progress): void }): Promise<FinishedRun>
}

/** An instance that can run. In sandbox mode that takes the sandbox, in a process of its own. */
export async function openRunner(lifetime: Lifetime, given: Config): Promise<Runner> {
  if (given.mode === 'live' && new URL(given.publicUrl).hostname === 'localhost') {
    console.error('Set ASSAY_URL and ASSAY_CONTACT, so that the hosts which we probe can reach you.')
  }
  const sandbox = given.mode === 'sandbox' ? startChild(lifetime, 'sandbox', 'sandbox/main.ts') : null
  const listening = sandbox?.nextMessage<{ port: number }>()
  // If the database fails first, that is the error to show.
  listening?.catch(() => {})
  const { db, ...instance } = await openInstance(lifetime, given)
  const config = { ...instance.config, sandboxPort: (await listening)?.port ?? null }

  /** The sandbox's story starts at the first run. With no time given, it follows the real clock. */
  async function setClock(at: Date | null): Promise<void> {
    if (!sandbox) return
    const first = await db.run.findFirst({ orderBy: { asOf: 'asc' } })
    sandbox.process.send({ epoch: (first?.asOf ?? new Date()).toISOString(), at: at?.toISOString() ?? null })
    await sandbox.nextMessage()
  }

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
