import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { Pacer, readRetryAfter } from './pacer'

// Fake timers do not reach this module's own clock.
afterAll(() => vi.doUnmock('node:timers/promises'))
vi.mock('node:timers/promises', () => ({ setTimeout: (ms) => new Promise((wake) => setTimeout(wake, ms)) }))

describe('the pacer', () => {
  beforeEach(() => vi.useFakeTimers({ now: Date.UTC(2026, 0, 1) }))
  afterEach(() => vi.useRealTimers())

  /** When each of these turns, all asked for now, is given. */
  async function waitsFor(pacer, hosts) {
    const start = Date.now()
    const waits = Promise.all(hosts.map((host) => pacer.turn(host).then(() => Date.now() - start)))
    await vi.runAllTimersAsync()
    return waits
  }

  it('spaces the requests to one host, and holds up no other', async () => {
    expect(await waitsFor(new Pacer(2), ['a', 'a', 'b', 'a', 'b'])).toEqual([0, 500, 0, 1000, 500])
  })

  it('counts the gap from when a request went out, if that was after its turn', async () => {
    const pacer = new Pacer(2)
    await pacer.turn('a')
    setTimeout(() => pacer.noteSent('a'), 300)
    expect(await waitsFor(pacer, ['a'])).toEqual([800])
  })

  it('wakes for many hosts together, and for none early', async () => {
    const pacer = new Pacer(2)
    for (const host of ['a', 'b']) {
      vi.advanceTimersByTime(5)
      await pacer.turn(host)
    }
    expect(await waitsFor(pacer, ['a', 'b'])).toEqual([510, 510])
  })

  it('saves up no burst while a host is idle', async () => {
    const pacer = new Pacer(2)
    await pacer.turn('a')
    vi.advanceTimersByTime(60_000)
    expect(await waitsFor(pacer, ['a', 'a'])).toEqual([0, 500])
  })

  it('waits out a short Retry-After, then goes at half the pace', async () => {
    const pacer = new Pacer(2)
    pacer.backOff('a', 3)
    expect(await waitsFor(pacer, ['a', 'a', 'b'])).toEqual([3000, 4000, 0])
  })

  it('makes a request that is already waiting obey a new Retry-After', async () => {
    const pacer = new Pacer(2)
    await pacer.turn('a')
    setTimeout(() => pacer.backOff('a', 2), 100)
    expect(await waitsFor(pacer, ['a'])).toEqual([2100])
  })

  it('refuses turns during a long Retry-After, saying how long is left', async () => {
    const pacer = new Pacer(2)
    pacer.backOff('a', 60)
    vi.advanceTimersByTime(20_000)
    await expect(pacer.turn('a')).rejects.toMatchObject({ reason: 'rate_limited', retryAfterSeconds: 40 })
    vi.advanceTimersByTime(40_000)
    expect(await waitsFor(pacer, ['a'])).toEqual([0])
  })

  it('slows down at most eightfold, and recovers after a rest', async () => {
    const pacer = new Pacer(2)
    for (let refusal = 0; refusal < 10; refusal++) pacer.backOff('a', null)
    expect(await waitsFor(pacer, ['a', 'a'])).toEqual([0, 4000])
    vi.advanceTimersByTime(3_600_000)
    expect(await waitsFor(pacer, ['a', 'a'])).toEqual([0, 500])
  })

  it('remembers a pause however many other hosts pass through', async () => {
    const pacer = new Pacer(2)
    pacer.backOff('a', 7200)
    vi.advanceTimersByTime(3_600_000)
    await Promise.all(Array.from({ length: 6000 }, (_, index) => pacer.turn(`host-${index}`)))
    await expect(pacer.turn('a')).rejects.toMatchObject({ reason: 'rate_limited' })
  })
})

it.each([
  ['120', 120],
  ['0', 0],
  ['Thu, 01 Jan 2026 00:01:30 GMT', 90],
  ['Wed, 31 Dec 2025 00:00:00 GMT', 0],
  ['9'.repeat(400), 86_400],
  ['soon', null],
  ['', null],
  [null, null],
])('reads a Retry-After (%#)', (value, seconds) => {
  expect(readRetryAfter(value, Date.UTC(2026, 0, 1))).toBe(seconds)
})
