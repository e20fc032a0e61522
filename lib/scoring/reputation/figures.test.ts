import { describe, expect, it } from 'vitest'
import { figures, times } from '@/test/figures'
import { attested, corrected, enrolled, fact, probed, stopped, withdrew } from '@/test/statements'

const good = (count, more) => times(count, () => fact(more))
const engagement = (of, outcome, more) => ({
  ...of,
  detail: { ...of.detail, source: 'engagement', transport: undefined, derived_outcome: outcome, ...more },
})
const excluded = (reason, outcome = 'OK') =>
  fact({ outcome: null, excluded: reason, excluded_outcome: outcome })

describe('quality', () => {
  it('is the Beta posterior, once 20 events are reached', () => {
    // a = 21 and b = 1, so the mean is 21/22 and the deviation √(21 / (22² × 23)).
    expect(figures([enrolled(), ...good(20)])).toMatchObject({
      enrollment: 'RATED',
      quality: { mean: 0.955, lcb: 0.899, n_eff: 20 },
    })
  })

  it('shows no bound before that, and is not rounded up to it', () => {
    const { enrollment, quality } = figures([enrolled(), ...good(20)], { daysLater: 0.0001 })
    expect([enrollment, quality]).toEqual(['UNPROVEN', { n_eff: 19.999 }])
  })

  it('reaches the threshold with 18 successes and 2 failures', () => {
    expect(figures([enrolled(), ...good(18), ...good(2, { outcome: 'FAILED' })]).enrollment).toBe('RATED')
  })

  it("takes an interaction's last attestation, at its fact's age", () => {
    const call = fact({ age: 60 })
    const { quality, candor, evidence } = figures([
      enrolled(),
      call,
      attested(call, 'OK'),
      attested(call, 'FAILED_SILENT'),
      attested(call, 'OK', { reason: 'loop' }),
    ])
    expect([quality.n_eff, candor.silent_failure_rate]).toEqual([0.5, 1])
    expect(evidence).toMatchObject({ events: 1, attester_anchors: 1, excluded: { loop: 1 } })
  })

  it('ranks a review over a form check over a transport fact, in whatever order they came', () => {
    const call = fact()
    const check = engagement(call, 'FAILED_SILENT')
    const silent = (...statements) => figures([enrolled(), ...statements]).candor.silent_failure_rate
    expect([silent(call, check), silent(check, call), silent(call, engagement(call, null))]).toEqual([
      1, 1, 0,
    ])
    expect(silent(call, attested(call, 'OK'), check)).toBe(0)
    expect(figures([enrolled(), call, check]).evidence.events).toBe(1)
  })

  it('drops what a correction voids, and an attestation whose fact is gone', () => {
    const call = fact()
    const statements = [enrolled(), call, attested(call, 'FAILED_SILENT')]
    expect(figures([...statements, corrected(3)]).candor.silent_failure_rate).toBe(0)
    expect(figures([...statements, corrected(2)]).evidence.events).toBe(0)
  })

  it('keeps capabilities apart', () => {
    const statements = [enrolled(), ...good(20), ...good(3, { capability: 'undeclared' })]
    expect(figures(statements, { capability: 'undeclared' }).quality).toEqual({ n_eff: 3 })
    const { enrollment, capabilities, quality } = figures(statements, { capability: null })
    expect([enrollment, quality]).toEqual(['RATED', undefined])
    expect(capabilities.map(({ state }) => state)).toEqual(['RATED', 'UNPROVEN'])
  })

  it('says who and what the pool is made of', () => {
    const [many, hours] = [good(3, { caller: 'large' }), fact({ outcome: null })]
    const { evidence } = figures([
      enrolled(),
      ...many,
      ...many.map((call) => attested(call, 'OK')),
      hours,
      attested(hours, 'VALUE_POOR'),
      probed(),
      fact({ age: 60 }),
    ])
    expect(evidence).toMatchObject({
      attester_anchors: 2,
      top_anchor_share: 0.75,
      caller_anchors: 3,
      top_caller_share: 0.6,
      probe_share: 0.2,
      value_judgment_share: 0.1,
    })
  })
})

describe('enrolment', () => {
  it('is needed for anything but facts and the sender record', () => {
    expect(Object.keys(figures([excluded('not_enrolled')]))).toEqual(['enrollment', 'facts', 'senderClasses'])
  })

  it('lasts through the cooling-off, and leaves a fading score behind', () => {
    const statements = [enrolled(), ...good(25, { outcome: 'FAILED' }), withdrew()]
    expect(figures(statements, { daysLater: 1 })).toMatchObject({
      enrollment: 'RATED',
      withdrawal_effective_at: '2026-03-31T12:00:00.000Z',
    })
    expect(figures(statements, { daysLater: 120 })).toMatchObject({
      enrollment: 'WITHDRAWN',
      quality: { n_eff: 6.25, mean: 0.235 },
    })
  })

  it('gives no bound to one that left unproven', () => {
    expect(figures([enrolled(), fact(), withdrew()], { daysLater: 60 }).quality).toEqual({ n_eff: 0.5 })
  })
})

it('counts declines against all the work that was offered, and refusals apart', () => {
  const { candor } = figures([
    enrolled(),
    fact(),
    ...times(2, () => excluded('ceiling')),
    excluded('self_dealing'),
    fact({ outcome: 'DECLINED' }),
    ...good(3, { outcome: 'REFUSED', caller: 'baiter' }),
    fact({ outcome: 'REFUSED', corroborated: true }),
    fact({ outcome: 'REFUSED', age: 91 }),
  ])
  expect(candor).toMatchObject({
    decline_rate: 0.25,
    refusals: { count_90d: 4, caller_anchors: 2, top_caller_share: 0.75, corroborated_share: 0.25 },
  })
})

describe('facts', () => {
  it("are of the last 90 days, and never the agent's own word", () => {
    const { facts } = figures([
      ...[10, 20, 30].map((latency_ms) => fact({ latency_ms })),
      fact({ transport: 'TIMEOUT', outcome: 'UNREACHABLE', latency_ms: 9000 }),
      fact({ outcome: 'UNAVAILABLE' }),
      fact({ transport: 'TIMEOUT', outcome: 'UNREACHABLE', age: 91 }),
      excluded('self_reported'),
    ])
    expect(facts).toMatchObject({
      observations_90d: 5,
      reachability_90d: 0.8,
      unavailable_90d: 0.2,
      latency_ms: { p50: 20, p95: 30 },
    })
  })

  it('are null, not zero, where nothing was seen', () => {
    expect(figures([]).facts).toMatchObject({ reachability_90d: null, latency_ms: null })
  })

  it('do not round one failure away', () => {
    expect(
      figures([...good(3000), fact({ transport: 'TIMEOUT', outcome: null })]).facts.reachability_90d,
    ).toBe(0.999)
  })
})

it('keeps a dropped promise for as long as it has checks', () => {
  const promises = [{ id: 'fast', class: 'mesh-verifiable', text_digest: 'sha256:0' }]
  const statements = [
    enrolled({ promises }),
    ...[true, false].map((held) => fact({ promise_checks: [{ promise_id: 'fast', held }] })),
    enrolled({ action: 'amended' }),
  ]
  expect(figures(statements).promises).toMatchObject([{ held_90d: 0.5, checks_90d: 2, retired: true }])
  expect(figures(statements, { daysLater: 91 }).promises).toEqual([])
})

describe('the sender record', () => {
  const two = [stopped({ recipient: 'one' }), stopped({ recipient: 'one' }), stopped({ recipient: 'two' })]

  it('begins at three refusers', () => {
    expect(figures(two).senderClasses).toEqual({})
    expect(figures([...two, stopped()]).senderClasses).toEqual({
      scope: { count: 4, refusers: 3, top_refuser_share: 0.5 },
    })
  })

  it.each([
    ['was solicited', { solicited: true }],
    ['a model decided', { decided_by: 'model' }],
    ['is of another class', { class: 'volume' }],
    ['is old', { age: 91 }],
    ['came from its own anchor', { recipient: 'agent.acme.test' }],
  ])('leaves out a stop that %s', (_, more) => {
    expect(figures([...two, stopped(more)]).senderClasses).toEqual({})
  })

  it('counts a screening hold only while it stands blocked', () => {
    const hold = (id, resolution) => stopped({ id, class: 'screening', decided_by: 'screener', resolution })
    const held = [hold('a', 'blocked'), hold('b', 'blocked'), hold('c', 'open')]
    expect(figures(held).senderClasses).toEqual({})
    expect(figures([...held, hold('c', 'blocked')]).senderClasses.screening.count).toBe(3)
    expect(figures([...held, hold('c', 'blocked'), hold('c', 'released')]).senderClasses).toEqual({})
  })
})
