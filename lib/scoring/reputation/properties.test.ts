import fc from 'fast-check'
import { expect, it } from 'vitest'
import {
  ATTESTED_OUTCOMES,
  DERIVED_OUTCOMES,
  NO_WORK_OUTCOMES,
  STOP_CLASSES,
} from '@/lib/protocols/reputation/outcomes'
import { eventsOf, figures } from '@/test/figures'
import { attested, CAPABILITY, enrolled, fact, NOW, probed, SUBJECT, stopped } from '@/test/statements'
import { anonymise, readPublicEvent } from './anonymise'
import { figuresOf } from './figures'
import { isInPool, verdictsOf } from './pool'
import { recordOf } from './record'
import { scoreOf } from './score'

const SEEDED = { seed: 8004, numRuns: 150 }

const age = fc.integer({ min: 0, max: 200 * 24 }).map((hours) => hours / 24)
const caller = fc.constantFrom('a', 'b', 'c', 'd', 'e')

function interaction(outcomes, exclusions = [undefined]) {
  return fc
    .tuple(
      fc.record({ age, caller, outcome: fc.constantFrom(...outcomes), latency_ms: fc.nat(5000) }),
      fc.constantFrom(...exclusions),
      fc.array(fc.constantFrom(...ATTESTED_OUTCOMES), { maxLength: 2 }),
    )
    .map(([told, excluded, verdicts]) => {
      const call = fact(
        excluded ? { ...told, outcome: null, excluded, excluded_outcome: told.outcome } : told,
      )
      return [call, ...verdicts.map((verdict) => attested(call, verdict))]
    })
}

const history = fc
  .array(
    fc.oneof(
      { weight: 6, arbitrary: interaction(DERIVED_OUTCOMES) },
      interaction(DERIVED_OUTCOMES, ['ceiling', 'self_dealing', 'not_enrolled']),
      fc.record({ age, result: fc.constantFrom('PASS', 'FAIL') }).map((told) => [probed(told)]),
    ),
    { maxLength: 120, size: 'max' },
  )
  .map((parts) => [enrolled(), ...parts.flat()])

function score(statements) {
  const { weights: _, ...rest } = scoreOf(
    verdictsOf(recordOf(eventsOf(statements)).observations).filter(isInPool),
    +NOW,
  )
  return rest
}

it('never lets declining or refusing move quality, whatever is attested of them', () => {
  fc.assert(
    fc.property(history, fc.array(interaction(NO_WORK_OUTCOMES), { minLength: 1 }), (before, turnedAway) => {
      expect(score([...turnedAway.flat(), ...before])).toEqual(score(before))
      expect(figures([...before, ...turnedAway.flat()]).quality).toEqual(figures(before).quality)
    }),
    SEEDED,
  )
})

it('always scores an honest failure above a silent one', () => {
  fc.assert(
    fc.property(history, age, fc.boolean(), (before, age, isAttested) => {
      const after = (outcome) => {
        const call = fact({ age, outcome: isAttested ? 'OK' : outcome })
        return score([...before, call, ...(isAttested ? [attested(call, outcome)] : [])])
      }
      const [honest, silent] = [after('FAILED'), after('FAILED_SILENT')]
      expect(honest.mean).toBeGreaterThan(silent.mean)
      // The formula floors the bound at 0, where the two can meet.
      if (honest.lcb > 0) expect(honest.lcb).toBeGreaterThan(silent.lcb)
      else expect(silent.lcb).toBe(0)
    }),
    SEEDED,
  )
})

it("never lets stops touch the recipient, or anything of the sender's but its sender record", () => {
  const stop = fc.record({ age, class: fc.constantFrom(...STOP_CLASSES), resolution: fc.constant('blocked') })
  fc.assert(
    fc.property(history, fc.array(fc.tuple(stop, caller), { minLength: 1 }), (before, stops) => {
      const received = stops.map(([told, from]) =>
        stopped({ ...told, subject: `${from}.test`, recipient: SUBJECT }),
      )
      const sent = stops.map(([told, recipient]) => stopped({ ...told, recipient }))
      expect(figures([...before, ...received])).toEqual(figures(before))
      expect({ ...figures([...before, ...sent]), senderClasses: {} }).toEqual(figures(before))
    }),
    SEEDED,
  )
})

it('gives the same figures from the public excerpt', () => {
  fc.assert(
    fc.property(history, (statements) => {
      const published = JSON.parse(JSON.stringify([...anonymise(eventsOf(statements))]))
      expect(figuresOf(recordOf(published.map(readPublicEvent)), CAPABILITY, +NOW)).toEqual(
        figures(statements),
      )
    }),
    SEEDED,
  )
})
