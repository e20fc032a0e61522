import { MINUTE_MS } from '@/lib/core/time'
import { LOCKS, openConnection, tryLock } from '@/lib/db/client'
import { DatabaseAway } from '@/lib/db/outage'
import { RunRefused, SILENCE_MS } from './lease'

export interface RunLock {
  /** Aborts when the lock is lost, after which another process may take the run over. */
  signal: AbortSignal
  release(): Promise<void>
}

/** The right to run in this process. It ends with the process, or when that has been frozen for long. */
export async function takeRunLock(databaseUrl: string): Promise<RunLock> {
  const holder = await openConnection(databaseUrl)
  const lost = new AbortController()
  holder.on('end', () => lost.abort(new DatabaseAway('The connection to PostgreSQL was lost.')))
  const signOfLife = setInterval(() => holder.query('SELECT 1').catch(() => {}), MINUTE_MS)
  const release = (): Promise<void> => {
    clearInterval(signOfLife)
    return holder.end()
  }
  try {
    await holder.query(`SET idle_session_timeout = ${SILENCE_MS}`)
    if (!(await tryLock(holder, LOCKS.runInProcess))) throw new RunRefused('Another run is under way.')
    return { signal: lost.signal, release }
  } catch (error) {
    await release()
    throw error
  }
}
