import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { RULES } from '@/lib/scoring/rules'
import { OUTCOMES, unspell, uptimeOf } from '@/lib/scoring/uptime'
import { compactOutcomes, freshObservations, ownEndpoints } from './gather'

describe('compacting outcomes', () => {
  it('keeps the uptime and the latest runs, in a bounded length', () => {
    const { window } = RULES.uptime
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...OUTCOMES), { maxLength: 600, size: 'max' }), (outcomes) => {
        const compact = unspell(compactOutcomes(outcomes))
        expect(uptimeOf(compact)).toEqual(uptimeOf(outcomes))
        expect(compact.slice(-window)).toEqual(outcomes.slice(-window))
        expect(compact.length).toBeLessThanOrEqual(2 * window)
      }),
    )
  })
})

describe('the endpoints that speak for a service', () => {
  const endpoint = (reason, isVouchedFor = false) => ({ isVouchedFor, probes: [[1, reason, null]] })
  const bogus = endpoint('not_found')

  it.each([
    ['is vouched for', endpoint('timeout', true)],
    ['has confirmed', endpoint('ok')],
    ['has asked for a login', endpoint('auth')],
  ])("leave out a stranger's dead address beside one that %s", (_, own) => {
    expect(ownEndpoints([bogus, own])).toEqual([own])
  })

  it('are all of them when none is better', () => {
    expect(ownEndpoints([bogus, endpoint('dns')])).toHaveLength(2)
  })
})

describe('fresh observations', () => {
  it('come only from listed endpoints that confirmed lately', () => {
    const asOf = new Date('2026-02-01')
    const seen = (body, run, confirmed = true, listings = [{}]) => ({
      listings,
      observed: { body, run, confirmed },
    })
    const endpoints = [
      seen('fresh', -RULES.freshDays),
      seen('stale', -RULES.freshDays - 1),
      seen('unconfirmed', 0, false),
      seen('delisted', 0, true, []),
    ]
    expect(freshObservations(endpoints, { asOf, timeOf: (run) => addDays(asOf, run) })).toEqual(['fresh'])
  })
})
