import { expect, it } from 'vitest'
import { REASONS } from '@/lib/core/verdicts'
import { outcomeOf, runningCounts, spell, unspell, uptimeOf, wilsonLowerBound } from './uptime'

it.each([
  [1, 1, 0.3784],
  [14, 14, 0.895],
  [14, 15, 0.8013],
  [45, 90, 0.4331],
  [0, 30, 0],
])('bounds %i of %i at %f', (confirmed, counted, bound) => {
  expect(wilsonLowerBound(confirmed, counted)).toBeCloseTo(bound, 3)
})

it('gives no number for no evidence', () => {
  expect(uptimeOf(unspell('sgs'))).toEqual({ confirmed: 0, counted: 0, lowerBound: null })
})

it('looks at the last 90 counted runs, however far back they lie', () => {
  const outcomes = unspell(`dd${'us'.repeat(89)}${'s'.repeat(200)}`)
  expect(uptimeOf(outcomes)).toMatchObject({ confirmed: 89, counted: 90 })
  expect(runningCounts(outcomes).at(-1)).toEqual([89, 90])
  expect(runningCounts(outcomes).slice(0, 4)).toEqual([
    [0, 1],
    [0, 2],
    [1, 3],
    [1, 3],
  ])
})

it('counts against a service only what it did itself', () => {
  const against = Object.keys(REASONS).filter((reason) => outcomeOf(reason) === 'down')
  expect(new Set(against.map((reason) => REASONS[reason].verdict))).toEqual(
    new Set(['down', 'invalid', 'disallowed']),
  )
  expect(against).toContain('robots_unreachable')
  expect(against).not.toContain('robots_rule')
  expect(against).not.toContain('no_challenge')
})

it('spells outcomes with the letters that data.json publishes', () => {
  expect(spell(['up', 'down', 'gated', 'skipped'])).toBe('udgs')
  expect(unspell('udgs')).toEqual(['up', 'down', 'gated', 'skipped'])
})
