import { afterAll, vi } from 'vitest'

// Files share a worker, so that dependencies load once. Our own modules, and all that a file stubs, start afresh.
vi.resetModules()

afterAll(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  vi.unstubAllGlobals()
  vi.useRealTimers()
  globalThis.assayPerProcess = undefined
})
