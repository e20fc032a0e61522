import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { correctedNights, setAside } from '@/lib/ratings/corrected'
import { compactOutcomes, evidenceOfNights } from '@/lib/ratings/gather'
import { probeEvidenceOf } from '@/lib/ratings/probe-evidence'
import { countsAgainstUptime, outcomeOf, runningCounts } from '@/lib/scoring/uptime'
import { unneededProbes } from './needed'
import { turnsFor } from './turns'

const timeOf = (run) => addDays(new Date(0), run)
const REASONS = ['ok', 'timeout', 'not_found', 'auth', 'host_budget', 'rate_limited', 'no_challenge', null]
const NO_RULINGS = { corrections: [] }

/** An endpoint from spells of nights: how many, and the reasons that they cycle through. Null is no probe. */
function endpointOf(id, spells, more = {}) {
  const reasons = spells.flatMap(([nights, ...cycle]) =>
    Array.from({ length: nights }, (_, night) => cycle[night % cycle.length]),
  )
  const probes = reasons.flatMap((reason, index) => (reason ? [[index + 1, reason, (index * id) % 97]] : []))
  const flags = { isVouchedFor: true, isVerified: false, isNamed: true }
  return { id, protocol: 'x402', ...flags, probes, cited: [], ...more }
}

function filtered(endpoints, test) {
  return endpoints.map((one) => ({ ...one, probes: one.probes.filter(([run]) => test(one.id, run)) }))
}

/** Prunes as the night `run` would, at the least setting. Later probes are left as they are. */
function pruned(endpoints, rulings, run) {
  const soFar = filtered(endpoints, (_, at) => at <= run)
  const gone = new Set(
    unneededProbes(soFar, rulings, run - 91).map((one) => `${one.endpointId} ${one.runId}`),
  )
  return filtered(endpoints, (id, at) => !gone.has(`${id} ${at}`))
}

/** All that a rating and a scorecard take from probes on the night `run`. */
function figuresOf(all, rulings, run) {
  const stored = filtered(all, (_, at) => at <= run)
  const [endpoints, nights] = [setAside(stored, rulings), correctedNights(stored, rulings)]
  const calendar = { asOf: timeOf(run), timeOf }
  return {
    evidence: evidenceOfNights(endpoints, nights, calendar),
    scorecard: probeEvidenceOf(endpoints, nights, calendar),
    nights: nights.slice(-90),
    endpoints: endpoints.map(({ probes }) => compactOutcomes(probes.map(([, reason]) => outcomeOf(reason)))),
  }
}

function chartOf(all, rulings, run) {
  const nights = correctedNights(
    filtered(all, (_, at) => at <= run),
    rulings,
  )
  return runningCounts(nights.map(({ outcome }) => outcome)).slice(-90)
}

/** Rulings on some of the failures between two runs. */
function rulingsOn(endpoints, picks, from, to) {
  const failures = endpoints.flatMap(({ id, probes }) =>
    probes.flatMap(([runId, reason]) =>
      runId > from && runId <= to && countsAgainstUptime(reason)
        ? { kind: 'probe', endpointId: id, runId }
        : [],
    ),
  )
  return failures.length === 0 ? [] : picks.map((pick) => ({ remedy: failures[pick % failures.length] }))
}

const spell = fc
  .tuple(
    fc.constantFrom(1, 3, 20, 100, 250),
    fc.array(fc.constantFrom(...REASONS), { minLength: 1, maxLength: 3 }),
  )
  .map(([nights, cycle]) => [nights, ...cycle])
const picks = fc.array(fc.nat(), { maxLength: 8 })
const story = fc.record({
  routes: fc.array(
    fc.record({
      spells: fc.array(spell, { minLength: 6, maxLength: 12 }),
      isVouchedFor: fc.boolean(),
      isVouchedForLater: fc.boolean(),
      isNamed: fc.boolean(),
    }),
    { minLength: 1, maxLength: 4 },
  ),
  first: fc.integer({ min: 200, max: 550 }),
  gap: fc.integer({ min: 1, max: 120 }),
  isStruck: fc.boolean(),
  ruled: picks,
  ruledLater: picks,
})

describe('pruning', () => {
  it('changes no figure, that night or later, whatever is then listed, ruled or reversed', () => {
    let deleted = 0
    const count = (endpoints) => endpoints.flatMap(({ probes }) => probes).length
    const holds = ({ routes, first, gap, isStruck, ruled, ruledLater }) => {
      const uncited = routes.map(({ spells, ...flags }, index) => endpointOf(index + 1, spells, flags))
      const onProbes = rulingsOn(uncited, ruled, 0, first)
      const rulings = { corrections: [...onProbes, ...(isStruck ? [{ remedy: { kind: 'listing' } }] : [])] }
      const whole = uncited.map((one) => ({
        ...one,
        cited: onProbes.flatMap(({ remedy }) => (remedy.endpointId === one.id ? remedy.runId : [])),
      }))
      const second = first + gap
      const once = pruned(whole, rulings, first)
      const twice = pruned(once, rulings, second)
      deleted += count(whole) - count(twice)

      expect(figuresOf(once, rulings, first)).toEqual(figuresOf(whole, rulings, first))
      expect(chartOf(twice, rulings, second)).toEqual(chartOf(whole, rulings, second))
      const relisted = (endpoints) =>
        endpoints.map((one) => ({ ...one, isVouchedFor: one.isVouchedForLater }))
      const more = {
        corrections: [...rulings.corrections, ...rulingsOn(whole, ruledLater, second - 90, second)],
      }
      for (const [later, run] of [
        [more, second + 1],
        [NO_RULINGS, second + gap],
      ])
        expect(figuresOf(relisted(twice), later, run)).toEqual(figuresOf(relisted(whole), later, run))
    }
    fc.assert(fc.property(story, holds), { seed: 90, numRuns: 50 })
    expect(deleted).toBeGreaterThan(10_000)
  })

  it.each([
    ['a working route', [[[1000, 'ok']]], [181]],
    ['a dead one', [[[1000, 'timeout']]], [180]],
    ['a gated one', [[[1000, 'auth']]], [91]],
    ['a gated one beside a dead one', [[[1000, 'auth']], [[1000, 'not_found']]], [180, 180]],
    ['two that fail in turn', [[[1000, 'ok', 'timeout']], [[1000, 'timeout', 'ok']]], [181, 181]],
  ])('leaves a bounded history of %s', (_, routes, left) => {
    const endpoints = routes.map((spells, index) => endpointOf(index + 1, spells))
    expect(pruned(endpoints, NO_RULINGS, 1000).map(({ probes }) => probes.length)).toEqual(left)
  })

  it('keeps what shows that a route once answered, and what is cited, however old', () => {
    const spells = [
      [5, 'ok'],
      [5, 'auth'],
      [500, 'timeout'],
    ]
    const [{ probes }] = pruned([endpointOf(1, spells, { cited: [40] })], NO_RULINGS, 510)
    expect(probes.map(([run]) => run).slice(0, 8)).toEqual([1, 5, 8, 9, 10, 11, 40, 331])
  })

  it("keeps the failure without which a sibling's gate would read as a night that was not measured", () => {
    const whole = [
      endpointOf(1, [
        [5, 'ok'],
        [5, 'timeout'],
        [1, 'rate_limited'],
        [400, 'ok'],
      ]),
      endpointOf(2, [
        [10, 'ok'],
        [1, 'auth'],
        [400, 'ok'],
      ]),
    ]
    expect(figuresOf(pruned(whole, NO_RULINGS, 411), NO_RULINGS, 411).evidence.lastGatedAt).toBe(
      timeOf(11).toISOString(),
    )
  })

  it("reads six nights' worth of a large index in a night, and all of a small one", () => {
    expect([turnsFor(400_000, 180), turnsFor(400_000, 720), turnsFor(5000, 180)]).toEqual([30, 120, 1])
  })
})
