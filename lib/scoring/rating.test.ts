import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { sum } from '@/lib/core/collections'
import { addDays } from '@/lib/core/time'
import { rate } from './rating'
import { reputationEvidenceOf } from './reputation/proven'
import { RULES, TIERS } from './rules'
import { SIGNALS } from './signals'

const AS_OF = new Date('2026-06-01T03:30:00Z')
const REASON_OF = { u: 'ok', d: 'timeout', g: 'oauth', s: 'rate_limited' }

const READ = {
  coverage: 1,
  quotesWallet: true,
  isRotating: false,
  hiddenPayments: 0,
  ungradedTransfers: 0,
  fundingCoverage: 1,
  weightedPayers: 0,
  signedPayers: 0,
}

/** One run a day, the last of them today. */
function rated(outcomes, more = {}) {
  const last = (letter) =>
    outcomes.includes(letter)
      ? addDays(AS_OF, outcomes.lastIndexOf(letter) + 1 - outcomes.length).toISOString()
      : null
  const evidence = {
    outcomes,
    latestReason: REASON_OF[outcomes.at(-1)] ?? null,
    lastConfirmedAt: last('u'),
    lastGatedAt: last('g'),
    verifiedListing: false,
    protocols: [],
    capabilities: null,
    termsMatch: null,
    signedCard: null,
    ...more,
  }
  return rate(evidence, AS_OF)
}

describe('tiers', () => {
  it.each([
    ['', 'unrated'],
    ['u', 'live'],
    ['udd', 'live'],
    ['uddd', 'failing'],
    ['u'.repeat(13), 'live'],
    ['u'.repeat(14), 'reliable'],
    [`d${'u'.repeat(14)}`, 'live'],
    [`${'u'.repeat(87)}ddd`, 'failing'],
    ['u'.repeat(90), 'reliable'],
    [`${'u'.repeat(20)}${'s'.repeat(7)}`, 'reliable'],
    [`${'u'.repeat(20)}${'s'.repeat(8)}`, 'unrated'],
    ['g', 'gated'],
    ['dddgs', 'gated'],
    [`u${'g'.repeat(8)}`, 'gated'],
    [`g${'s'.repeat(8)}`, 'unrated'],
    ['gd', 'unrated'],
  ])('%s is %s', (outcomes, tier) => {
    expect(rated(outcomes).tier).toBe(tier)
  })

  it("brands no host as failing on a stranger's word", () => {
    expect(rated('ddd')).toMatchObject({
      tier: 'unrated',
      reason: expect.stringContaining('never confirmed'),
    })
    expect(rated('ddd', { verifiedListing: true }).tier).toBe('failing')
  })

  it('makes a service Proven with its record and a RATED bound of 0.8 from ten anchors', () => {
    const standing = (state, lcb, attester_anchors) => ({
      capability: 'a',
      state,
      lcb,
      n_eff: 40,
      attester_anchors,
    })
    const tier = (runs, ...standings) =>
      rated('u'.repeat(runs), { reputation: reputationEvidenceOf(standings) }).tier
    expect(tier(30, standing('RATED', 0.99, 1), standing('RATED', 0.8, 10))).toBe('proven')
    expect([
      tier(29, standing('RATED', 0.8, 10)),
      tier(30, standing('RATED', 0.799, 10), standing('RATED', 0.99, 9)),
      tier(30, standing('WITHDRAWN', 0.99, 50)),
    ]).toEqual(['reliable', 'reliable', 'reliable'])
  })

  it('makes a service Proven only with its record and ten payers of standing to a wallet signed for', () => {
    const tier = (nights, signedPayers) =>
      rated('u'.repeat(nights), { demand: { ...READ, weightedPayers: 99, signedPayers } }).tier
    expect([tier(30, 10), tier(29, 10), tier(30, 9.9)]).toEqual(['proven', 'reliable', 'reliable'])
  })

  it('says exactly how many confirmed runs the next tier needs', () => {
    const { nextTier, checklist } = rated(`d${'u'.repeat(14)}`)
    const unmet = checklist.filter(({ tier, state }) => tier === nextTier && state === 'unmet')
    const runs = Number(/(\d+) more confirmed/.exec(unmet[0].finding)[1])
    expect([nextTier, unmet.length]).toEqual(['reliable', 1])
    expect(rated(`d${'u'.repeat(13 + runs)}`).tier).toBe('live')
    expect(rated(`d${'u'.repeat(14 + runs)}`).tier).toBe('reliable')
  })
})

describe('the trust score', () => {
  it('has parts of 40, 25, 20 and 15', () => {
    expect(rated('u').trust.parts.map(({ max }) => max)).toEqual([40, 25, 20, 15])
    expect(new Set(SIGNALS.map(({ id }) => id)).size).toBe(SIGNALS.length)
  })

  it('is absent until a run has counted, and the on-chain part with no wallet is not measured', () => {
    expect(rated('gs', { verifiedListing: true }).trust.score).toBeNull()
    expect(rated('u').trust.parts.find(({ id }) => id === 'onChain').points).toBeNull()
  })

  it.each([
    [{}, 0],
    [{ coverage: null }, 0],
    [{ coverage: 0.9 }, null],
    [{ coverage: 0 }, null],
    [{ isRotating: true }, null],
    [{ hiddenPayments: 1 }, null],
    [{ coverage: null, quotesWallet: false }, null],
    [{ coverage: 0.9, weightedPayers: 1 }, 3.8],
    [{ weightedPayers: 5000 }, 25],
  ])('gives demand of %j %s points, since a blind spot is not a zero', (demand, points) => {
    const { parts } = rated('u', { demand: { ...READ, ...demand } }).trust
    expect(parts.find(({ id }) => id === 'onChain').points).toBe(points)
  })

  it('takes protocols for unknown behind a gate, and for none when the service is down', () => {
    const richness = (outcomes) => rated(outcomes).trust.parts.find(({ id }) => id === 'richness').points
    expect([richness('g'), richness('d')]).toEqual([null, 0])
  })

  it('gives the published figure for this version of the rules', () => {
    const more = { verifiedListing: true, protocols: ['mcp', 'x402'], capabilities: 6, termsMatch: false }
    // 40 × 0.895, 4 for the listing, 8 for two protocols, 5 × ln 7 ÷ ln 21.
    expect([RULES.version, rated('u'.repeat(14), more).trust]).toMatchObject([
      'trust-3',
      { score: 51, coverage: 0.63 },
    ])
    // And 4 for the identity, and 25 × ln 11 ÷ ln 101.
    const onChain = { provenIdentity: true, demand: { ...READ, weightedPayers: 10 } }
    expect(rated('u'.repeat(14), { ...more, ...onChain }).trust).toMatchObject({ score: 68, coverage: 0.92 })
    // The evidence above is as trust-2 published it. Claims have been read since.
    const claimed = (ownerProofs) => rated('u'.repeat(14), { ...more, ...onChain, ownerProofs }).trust
    expect([claimed([]), claimed(['path', 'wallet'])]).toMatchObject([
      { score: 68, coverage: 0.96 },
      { score: 72, coverage: 0.96 },
    ])
  })
})

describe('for any evidence', () => {
  const outcomes = fc.string({ unit: fc.constantFrom(...'uuuuuudgs'), maxLength: 130, size: 'max' })
  const facts = fc.record({
    verifiedListing: fc.boolean(),
    protocols: fc.subarray(['mcp', 'a2a', 'x402']),
    capabilities: fc.option(fc.nat(5000)),
    termsMatch: fc.option(fc.boolean()),
    signedCard: fc.option(fc.boolean()),
    provenIdentity: fc.option(fc.boolean()),
    ownerProofs: fc.subarray(['domain', 'wallet']),
    demand: fc.option(
      fc.nat(200).map((payers) => ({ ...READ, weightedPayers: payers, signedPayers: payers })),
    ),
  })
  const holds = (check) => fc.assert(fc.property(outcomes, facts, check), { seed: 7, numRuns: 300 })

  it('the score is the sum of its parts, and within what was measured', () => {
    holds((letters, more) => {
      const { score, coverage, parts } = rated(`${letters}d`, more).trust
      expect(score).toBeCloseTo(sum(parts.map(({ points }) => points ?? 0)), 6)
      expect(score).toBeGreaterThanOrEqual(0)
      expect(score).toBeLessThanOrEqual(100 * coverage)
    })
  })

  it('a confirmed night is never worse than a failed one', () => {
    holds((letters, more) => {
      const [up, down] = [rated(`${letters}u`, more), rated(`${letters}d`, more)]
      expect(up.trust.score).toBeGreaterThanOrEqual(down.trust.score)
      expect(TIERS.indexOf(up.tier)).toBeLessThanOrEqual(TIERS.indexOf(down.tier))
    })
  })

  it('a night that was not counted changes no score', () => {
    holds((letters, more) => {
      expect(rated(`${letters}s`, more).trust).toEqual(rated(letters, more).trust)
    })
  })
})
