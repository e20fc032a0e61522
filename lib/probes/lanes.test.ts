import { describe, expect, it } from 'vitest'
import { inLanes } from './lanes'

/** How many were running as each began. */
async function crowdsOf(reasons) {
  const crowds = []
  let running = 0
  const done = await inLanes(reasons, async (reason, turn) => {
    crowds.push(++running)
    await new Promise(setImmediate)
    running--
    return { turn, result: { reason } }
  })
  expect(done.map(({ turn }) => turn)).toEqual([...reasons.keys()])
  return crowds
}

describe("a host's probes", () => {
  it('go four at once while any of four in a row is answered', async () => {
    const reasons = Array.from({ length: 40 }, (_, turn) => (turn % 4 === 3 ? 'not_found' : 'timeout'))
    expect(Math.max(...(await crowdsOf(reasons)))).toBe(4)
  })

  it('go sixteen at once while they hang, and four again once it answers', async () => {
    const crowds = await crowdsOf([...Array(40).fill('timeout'), ...Array(40).fill('ok')])
    expect([Math.max(...crowds), Math.max(...crowds.slice(-20))]).toEqual([16, 4])
  })

  it('may be none', async () => {
    expect(await crowdsOf([])).toEqual([])
  })

  it('begin no more after one throws', async () => {
    const begun = []
    const work = async (item) => {
      begun.push(item)
      if (item === 0) throw new Error('Stopped.')
      await new Promise(setImmediate)
      return { result: { reason: 'ok' } }
    }
    await expect(inLanes([0, 1, 2, 3, 4, 5], work)).rejects.toThrow('Stopped.')
    await new Promise((wake) => setTimeout(wake, 5))
    expect(begun).toEqual([0, 1, 2, 3])
  })
})
