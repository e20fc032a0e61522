import fc from 'fast-check'
import { expect, it } from 'vitest'
import { correctedNights } from './corrected'

it('lets no probe that is set aside change a night, except from a failure to not counted', () => {
  const probe = fc.tuple(fc.constantFrom('ok', 'timeout', 'timeout', 'auth', 'rate_limited'), fc.boolean())
  const records = fc.array(fc.array(probe, { maxLength: 6 }), { minLength: 1, maxLength: 3 })
  const changes = new Set()
  const check = (histories) => {
    const endpoints = histories.map((history, id) => ({
      id,
      isVouchedFor: id === 0,
      probes: history.map(([reason], run) => [run, reason, null]),
    }))
    const rulings = histories.flatMap((history, endpointId) =>
      history.flatMap(([, isRuled], runId) =>
        isRuled ? { remedy: { kind: 'probe', endpointId, runId } } : [],
      ),
    )
    const [before, after] = [[], rulings].map((corrections) => correctedNights(endpoints, { corrections }))
    expect(after).toHaveLength(before.length)
    for (const [night, { outcome }] of before.entries())
      if (after[night].outcome !== outcome) changes.add(`${outcome} to ${after[night].outcome}`)
  }
  fc.assert(fc.property(records, check), { seed: 7, numRuns: 2000 })
  expect([...changes]).toEqual(['down to skipped'])
})
