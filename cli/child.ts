import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import type { Environment } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { MINUTE_MS } from '@/lib/core/time'
import type { Instance } from './instance'
import type { Lifetime } from './lifetime'
import { childOutput, relayOutput } from './output'
import { NO_TELEMETRY, ROOT } from './prepare.mjs'

const RESTARTS = { most: 5, withinMs: 5 * MINUTE_MS }

export interface Child {
  process: ChildProcess
  nextMessage<Message>(): Promise<Message>
}

/** Forks a module that exits when its IPC channel closes, and so outlives us by no means, kill -9 included. */
function forkModule(module: string, env: Environment): ChildProcess {
  const child = fork(join(ROOT, module.endsWith('.ts') ? 'cli/forked.mjs' : module), [module], {
    cwd: ROOT,
    env: { ...process.env, ...NO_TELEMETRY, ...env },
    execArgv: [],
    stdio: ['ignore', ...childOutput(), 'ipc'],
    // Its own process group: Ctrl-C comes to us, and we stop things in order.
    detached: true,
  })
  relayOutput(child, module)
  return child
}

/** The settings by which a child finds this instance. */
export function settingsOf(config: Instance['config']): Environment {
  return {
    DATABASE_URL: config.databaseUrl,
    PORT: String(config.port),
    ASSAY_DATA_DIR: config.dataDir,
    ASSAY_MODE: config.mode,
    ASSAY_INTERNAL_SANDBOX_PORT: String(config.sandboxPort ?? ''),
  }
}

/** A child that does one piece of work. */
export async function runChild(module: string, env: Environment, signal: AbortSignal): Promise<void> {
  const child = forkModule(module, env)
  const [status, killedBy] = await once(child, 'exit', { signal }).finally(() => child.kill('SIGKILL'))
  if (status !== 0) throw new AssayError(`Its process ended with ${killedBy ?? status}.`)
}

/** It is killed when the command ends. */
function adopt(lifetime: Lifetime, child: ChildProcess): Child & { exited: Promise<unknown> } {
  const exited = once(child, 'exit').catch(() => {})
  lifetime.onEnd(async () => {
    child.kill('SIGKILL')
    await exited
  })
  return {
    process: child,
    exited,
    nextMessage: async () => (await once(child, 'message', { signal: lifetime.signal }))[0],
  }
}

function stoppedUnexpectedly(name: string): AssayError {
  return new AssayError(`The ${name} stopped unexpectedly.`)
}

/** A child that the command cannot do without, and that nothing could replace. */
export function startChild(lifetime: Lifetime, name: string, module: string, env: Environment = {}): Child {
  const child = adopt(lifetime, forkModule(module, env))
  void child.exited.then(() => lifetime.fail(stoppedUnexpectedly(name)))
  return child
}

/** A child that is started again whenever it dies, unless it keeps dying. `ready` waits until it is at work. */
export async function keepChild(
  lifetime: Lifetime,
  { name, module, env }: { name: string; module: string; env: Environment },
  ready: (child: Child) => Promise<void>,
): Promise<void> {
  let deaths: number[] = []

  async function restart(): Promise<void> {
    if (lifetime.signal.aborted) return
    deaths = [...deaths.filter((at) => Date.now() - at < RESTARTS.withinMs), Date.now()]
    if (deaths.length > RESTARTS.most) throw stoppedUnexpectedly(name)
    log.error(`The ${name} stopped unexpectedly. Starting it again.`, {
      event: 'child.restarting',
      child: name,
    })
    const child = adopt(lifetime, forkModule(module, env))
    await Promise.race([ready(child), child.exited])
    await child.exited.then(restart)
  }

  const first = adopt(lifetime, forkModule(module, env))
  await Promise.race([ready(first), first.exited.then(() => Promise.reject(stoppedUnexpectedly(name)))])
  first.exited.then(restart).catch(lifetime.fail)
}
