import { AssayError } from '@/lib/core/errors'
import { log } from '@/lib/core/log'

/** A command's lifetime: told when to stop, and then stops what it started, newest first. */
export interface Lifetime {
  signal: AbortSignal
  onEnd(stop: () => Promise<void>): void
  /** Ends the command with this error, as when a process that it depends on dies. */
  fail(error: Error): void
}

export class Interrupted extends AssayError {}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export async function withLifetime(work: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const controller = new AbortController()
  const stops: (() => Promise<void>)[] = []
  // It stays on for repeats: npm passes on the Ctrl-C that the terminal has already sent us.
  const interrupt = (): void => controller.abort(new Interrupted('Stopped.'))
  for (const name of SIGNALS) process.on(name, interrupt)
  // npm cannot pass on a kill -9, and we would go on holding the port. Being orphaned is the only sign.
  const parent = process.ppid
  const watch = process.env.npm_lifecycle_event
    ? setInterval(() => process.ppid !== parent && interrupt(), 250)
    : undefined
  try {
    await work({
      signal: controller.signal,
      onEnd: (stop) => stops.unshift(stop),
      fail: (error) => controller.abort(error),
    })
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error
  } finally {
    // Whatever ended the work, nothing may now start again what is being stopped.
    interrupt()
    clearInterval(watch)
    for (const stop of stops) await stop().catch((error: unknown) => log.error('While stopping', { error }))
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}
