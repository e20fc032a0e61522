import { describe, expect, it } from 'vitest'
import { packEvent, unpackEvents } from '@/lib/ledger/packing'
import { canonicalJson, sha256Hex, taggedText } from '@/lib/protocols/reputation/canonical'
import { sealed, verifyReport } from '@/lib/protocols/reputation/envelope'
import { ed25519Signer, isPublishedTestKey, kidOf } from '@/lib/protocols/reputation/keys'
import { VALUES } from '@/lib/protocols/reputation/outcomes'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import { parseStrictly } from '@/lib/protocols/reputation/strict-json'
import { figuresOf } from '@/lib/scoring/reputation/figures'
import { isInPool, verdictsOf } from '@/lib/scoring/reputation/pool'
import { recordOf } from '@/lib/scoring/reputation/record'
import { scoreOf } from '@/lib/scoring/reputation/score'
import { rounded } from '@/lib/scoring/reputation/shares'
import { eventsOf } from '@/test/figures'
import { CAPABILITY, enrolled, SUBJECT } from '@/test/statements'
import { hasFixtures, readFixture } from './fixtures'

const vectors = (name) => (hasFixtures ? JSON.parse(readFixture(`data/reputation-vectors/${name}.json`)) : {})
const [scores, reports] = [vectors('fdbk-score-1'), vectors('fdbk-report-v1')]

/** The vectors flatten an entry's detail, and mark an exclusion where the ledger gives it an action. */
function statementOf({ action, excluded, ...flat }) {
  const detail = {
    ...flat,
    ...(action === 'fact' && { source: 'call' }),
    ...(excluded && { reason: excluded }),
  }
  return { action: excluded ? 'excluded' : action, subject: SUBJECT, capability: CAPABILITY, detail }
}

describe.runIf(hasFixtures)('the score vectors', () => {
  it('are 13, under our constants', () => {
    const { half_life_days, k_value, unproven_below, z } = scores.constants
    expect(scores.vectors).toHaveLength(13)
    expect([scores.formula_version, half_life_days, k_value, unproven_below, z]).toEqual(
      Object.values(FORMULA),
    )
  })

  it.each(scores.vectors ?? [])('$name', ({ events, prior, expect: { pool: codes, state, ...numbers } }) => {
    const now = Date.parse(scores.evaluated_at)
    // This bureau takes no NDA claims, so its ledger has no such entry to pass over.
    const statements = events.filter(({ action }) => !action.startsWith('nda_')).map(statementOf)
    const stored = eventsOf([enrolled(), ...statements]).map(packEvent)
    const record = recordOf(unpackEvents(stored.join('')))
    const pool = verdictsOf(record.observations).filter(isInPool)
    const { nEff: n_eff, weights, ...score } = scoreOf(pool, now, prior)

    const errors = [
      ...Object.entries(numbers).map(([name, value]) => ({ ...score, n_eff })[name] - value),
      ...codes.flatMap(({ v, w }, index) => [VALUES[pool[index].outcome] - v, weights[index] - w]),
    ]
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(scores.tolerance)
    expect(pool.map(({ outcome }) => outcome)).toEqual(codes.map(({ outcome }) => outcome))
    const bound = state === 'RATED' && { lcb: rounded(numbers.lcb), mean: rounded(numbers.mean) }
    const { enrollment, quality } = figuresOf(record, CAPABILITY, now)
    expect([enrollment, quality]).toEqual([state, { ...bound, n_eff: rounded(numbers.n_eff) }])
  })
})

describe.runIf(hasFixtures)('the report vectors', () => {
  const expecting = (time = reports.verified_at) => {
    return { bureau: reports.key_set.bureau, keys: reports.key_set.key_set, now: new Date(time) }
  }

  it('are 2 canonical forms, 2 signatures and 8 refusals', () => {
    expect([reports.jcs, reports.signed, reports.must_fail].map(({ length }) => length)).toEqual([2, 2, 8])
  })

  it.each(reports.jcs ?? [])('canonical form: $name', ({ input, canonical }) => {
    expect(canonicalJson(parseStrictly(input))).toBe(canonical)
  })

  it.each(reports.signed ?? [])(
    'signature: $name',
    async ({ envelope, signed_bytes, signed_bytes_sha256, ...kind }) => {
      const signer = ed25519Signer(Buffer.from(reports.test_key.seed_hex, 'hex'))
      const text = taggedText(kind.tag, envelope[kind.member])
      expect([text, sha256Hex(text), kidOf(signer.key)]).toEqual([
        signed_bytes,
        signed_bytes_sha256,
        reports.test_key.kid,
      ])
      expect(await sealed(signer, kind, envelope[kind.member])).toEqual(envelope)
      expect(verifyReport(envelope, kind, expecting())).toEqual(envelope[kind.member])
    },
  )

  it.each(reports.must_fail ?? [])('refusal: $name', ({ from, set = {}, tag, verified_at, reason }) => {
    const { envelope, ...kind } = structuredClone(reports.signed.find(({ name }) => name === from))
    for (const [path, value] of Object.entries(set)) {
      const names = path.split('.')
      names.slice(0, -1).reduce((inner, name) => inner[name], envelope)[names.at(-1)] = value
    }
    expect(() => verifyReport(envelope, { ...kind, tag: tag ?? kind.tag }, expecting(verified_at))).toThrow(
      new RegExp(`^${reason}$`),
    )
  })

  it('publish no key that we would sign with or trust', () => {
    const [claims, heads] = [vectors('fdbk-nda-claim-v1'), vectors('fdbk-heads-v1')]
    const published = [
      reports.test_key,
      claims.test_claimant,
      claims.test_respondent,
      ...heads.test_witnesses,
    ]
    expect(published.map(({ public_key }) => isPublishedTestKey(public_key))).toEqual(Array(6).fill(true))
  })
})
