import { connect } from 'node:net'
import { Agent } from 'undici'
import { afterAll, beforeAll, beforeEach } from 'vitest'
import { type Sandbox, startSandbox } from './server'

export const EPOCH = '2030-01-01T03:30:00.000Z'

export interface Visitor {
  fetch: typeof fetch
  goToNight(night: number): void
}

export function timeOfNight(night: number): string {
  return new Date(Date.parse(EPOCH) + night * 86_400_000).toISOString()
}

/** A fetch that takes every hostname to one loopback port, so that nothing can leave the machine. */
export function loopbackFetch(port: () => number): typeof fetch {
  const dispatcher = new Agent({
    connect: (_options, connected) => {
      const socket = connect(port(), '127.0.0.1', () => connected(null, socket))
      socket.once('error', (error) => connected(error, null))
    },
  })
  return (input, init) => fetch(input, { ...init, dispatcher } as RequestInit)
}

/** Runs a sandbox for one test file. Every test begins on night 0. */
export function visitSandbox(): Visitor {
  let sandbox: Sandbox
  const goToNight = (night: number): void => sandbox.setClock({ epoch: EPOCH, at: timeOfNight(night) })
  beforeAll(async () => {
    sandbox = await startSandbox()
  })
  beforeEach(() => goToNight(0))
  afterAll(() => sandbox.close())
  return { fetch: loopbackFetch(() => sandbox.port), goToNight }
}
