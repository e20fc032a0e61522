import { afterAll, beforeAll, beforeEach } from 'vitest'
import { addDays } from '@/lib/core/time'
import { loopbackFetch } from '@/sandbox/hosting/loopback'
import { type Sandbox, startSandbox } from '@/sandbox/server'

export const EPOCH = '2030-01-01T03:30:00.000Z'

interface Visitor {
  fetch: typeof fetch
  goToNight(night: number): void
}

export function timeOfNight(night: number): string {
  return addDays(new Date(EPOCH), night).toISOString()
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
