import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { createAdmission } from './admission'

// Fake timers do not reach this module's own clock.
afterAll(() => vi.doUnmock('node:timers/promises'))
vi.mock('node:timers/promises', () => ({ setTimeout: (ms) => new Promise((wake) => setTimeout(wake, ms)) }))

describe('hosts are admitted', () => {
  beforeEach(() => vi.useFakeTimers())
  afterEach(() => vi.useRealTimers())

  /** Each visit that has begun, as the function that ends it. */
  async function queueUp(admit, count) {
    const visits = []
    for (let host = 0; host < count; host++)
      admit(() => new Promise((_, fail) => visits.push(fail))).catch(() => {})
    await vi.advanceTimersByTimeAsync(1000)
    return visits
  }

  it.each([
    [1024, 115],
    [64, 1],
  ])('as far as %i descriptors go, and then as others end', async (descriptors, most) => {
    const visits = await queueUp(
      createAdmission(descriptors, () => 0),
      200,
    )
    expect(visits).toHaveLength(most)
    visits[0](new Error('Failed.'))
    await vi.advanceTimersByTimeAsync(1000)
    expect(visits).toHaveLength(most + 1)
  })

  it('only up to 64 while the process is stalling', async () => {
    let lost = 0.5
    const visits = await queueUp(
      createAdmission(Infinity, () => lost),
      200,
    )
    expect(visits).toHaveLength(64)
    lost = 0
    await vi.advanceTimersByTimeAsync(1000)
    expect(visits).toHaveLength(200)
  })
})
