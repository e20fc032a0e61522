import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import type { Environment } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import type { Lifetime } from './lifetime'
import { NO_TELEMETRY, ROOT } from './prepare.mjs'

export interface Child {
  process: ChildProcess
  nextMessage<Message>(): Promise<Message>
}

/** Forks a module that exits when its IPC channel closes, and so outlives us by no means, kill -9 included. */
export function startChild(lifetime: Lifetime, name: string, module: string, env: Environment = {}): Child {
  const child = fork(join(ROOT, module), {
    cwd: ROOT,
    env: { ...process.env, ...NO_TELEMETRY, ...env },
    execArgv: module.endsWith('.ts') ? ['--import', 'tsx'] : [],
    stdio: ['ignore', 2, 2, 'ipc'],
    // Its own process group: Ctrl-C comes to us, and we stop things in order.
    detached: true,
  })
  const exited = once(child, 'exit').catch(() => {})
  void exited.then(() => lifetime.fail(new AssayError(`The ${name} stopped unexpectedly.`)))
  lifetime.onEnd(async () => {
    child.kill('SIGKILL')
    await exited
  })
  return {
    process: child,
    nextMessage: async () => (await once(child, 'message', { signal: lifetime.signal }))[0],
  }
}
