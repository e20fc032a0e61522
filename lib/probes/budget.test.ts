import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { byTurn, ROTATING_SHARE } from './budget'

describe("a host's turns", () => {
  it('go first to endpoints that confirmed, then to those that have waited longest', () => {
    const last = {
      recent: { run: 5, confirmed: false },
      working: { run: 5, confirmed: true },
      old: { run: 2, confirmed: false },
      never: { run: 0, confirmed: false },
    }
    expect(byTurn(Object.keys(last), 3, (name) => last[name])).toEqual(['working', 'never', 'old', 'recent'])
  })

  it('reach every endpoint, however many confirm', () => {
    fc.assert(
      fc.property(
        fc.array(fc.boolean(), { maxLength: 60, size: 'max' }),
        fc.integer({ min: 2, max: 20 }),
        (works, budget) => {
          const endpoints = works.map((isWorking) => ({ isWorking, run: 0, confirmed: false }))
          const nights = Math.ceil(endpoints.length / Math.ceil(budget * ROTATING_SHARE))
          for (let run = 1; run <= nights; run++) {
            for (const asked of byTurn(endpoints, budget, (endpoint) => endpoint).slice(0, budget))
              Object.assign(asked, { run, confirmed: asked.isWorking })
          }
          expect(endpoints.filter(({ run }) => run === 0)).toEqual([])
        },
      ),
    )
  })
})
