import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { Halt } from '@/lib/core/verdicts'
import { NetworkWatch } from './network-watch'

// Fake timers do not reach this module's own clock.
afterAll(() => vi.doUnmock('node:timers/promises'))
vi.mock('node:timers/promises', () => ({ setTimeout: (ms) => new Promise((wake) => setTimeout(wake, ms)) }))
beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms))

/** A network that holds every packet while it is out. With `isBusy`, other hosts answer whenever it is not. */
function watched({ isBusy = true } = {}) {
  const state = { isOut: false, resolves: true }
  const http = {
    lastHeardAt: Date.now(),
    lastResolvedAt: 0,
    async send() {
      await sleep(100)
      // TCP waits ever longer to send again.
      if (state.isOut) await sleep(9900)
      if (state.isOut) throw new Halt('timeout')
      http.lastHeardAt = Date.now()
      return { skim: async () => '' }
    },
    async resolvesPrivately() {
      await sleep(10)
      if (state.resolves) http.lastResolvedAt = Date.now()
    },
  }
  setInterval(() => isBusy && !state.isOut && Object.assign(http, { lastHeardAt: Date.now() }), 20)
  return { state, network: new NetworkWatch(http, async () => [new URL('http://witness.test')]) }
}

async function soon(promise) {
  await vi.advanceTimersByTimeAsync(12_000)
  return promise
}

describe('while a request waits out its ten seconds', () => {
  async function wasDoubted({ state, network }, outageMs) {
    const startedAt = Date.now()
    state.isOut = outageMs > 0
    setTimeout(() => Object.assign(state, { isOut: false }), outageMs)
    return soon(network.whileWatching(() => sleep(10_000).then(() => network.cameBackSince(startedAt))))
  }

  it('an outage is noticed though it ends first', async () => {
    expect(await wasDoubted(watched(), 6000)).toBe(true)
  })

  it('a silence is no outage if a witness answers', async () => {
    expect(await wasDoubted(watched({ isBusy: false }), 0)).toBe(false)
  })
})

describe('failures with no answer between them', () => {
  it.each([
    ['five hosts', ['a', 'b', 'c', 'd', 'e'], true],
    ['one host', ['a', 'a', 'a', 'a', 'a'], false],
  ])('of %s', async (_, hosts, isDoubted) => {
    const { network } = watched()
    const startedAt = Date.now()
    await vi.advanceTimersByTimeAsync(10)
    await soon(Promise.all(hosts.map((host) => network.worksAfter({ reason: 'connection' }, host))))
    expect(network.cameBackSince(startedAt)).toBe(isDoubted)
  })
})

it.each([true, false])(
  'a name that does not resolve counts if others do (%s), whoever answers',
  async (resolves) => {
    const { state, network } = watched()
    state.resolves = resolves
    expect(await soon(network.worksAfter({ reason: 'dns' }, 'a'))).toBe(resolves)
  },
)
