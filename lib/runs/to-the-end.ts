import { setTimeout as sleep } from 'node:timers/promises'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { outlastOutages } from '@/lib/db/outlast'
import type { RunSummary } from '@/lib/ratings/summary'
import { type FinishedRun, type RunOptions, runInProcess } from './in-process'
import { RunRefused } from './lease'

const PAUSE_MS = 1000

/** One run, however often PostgreSQL restarts under it. If another process takes it over meanwhile, this waits for that. */
export function runToTheEnd(
  config: Config & { databaseUrl: string },
  db: Database,
  options: RunOptions = {},
): Promise<FinishedRun> {
  const { signal } = options
  let opened: Run | undefined
  const onOpen = async (run: Run): Promise<void> => {
    opened = run
    await options.onOpen?.(run)
  }

  async function resume({ id, asOf }: Run): Promise<FinishedRun> {
    const read = () => db.run.findUniqueOrThrow({ where: { id }, select: { isOpen: true, summary: true } })
    const isWanted = async (): Promise<boolean> => (await read()).isOpen === true
    for (;;) {
      try {
        return await runInProcess(config, db, { ...options, onOpen, isWanted })
      } catch (error) {
        if (!(error instanceof RunRefused)) throw error
      }
      const { isOpen, summary } = await read()
      if (summary) return { id, asOf, summary: summary as unknown as RunSummary }
      if (!isOpen) throw new RunRefused('Another run has taken the place of this one.')
      await sleep(PAUSE_MS, null, { signal }).catch(() => signal?.throwIfAborted())
    }
  }

  return outlastOutages({ db, signal }, () =>
    opened ? resume(opened) : runInProcess(config, db, { ...options, onOpen }),
  )
}
