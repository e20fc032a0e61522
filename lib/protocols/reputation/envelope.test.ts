import { base64 } from '@scure/base'
import { describe, expect, it } from 'vitest'
import { KEY_USE, ORGANIZATION_REPORT, REPORT, sealed, verifyReport } from './envelope'
import { ed25519Signer, kidOf, normalKey } from './keys'
import { parseStrictly } from './strict-json'

const [ours, theirs] = [1, 2].map((byte) => ed25519Signer(new Uint8Array(32).fill(byte)))
const pin = (key, more) => [{ kid: kidOf(key), key, status: 'current', use: KEY_USE, ...more }]
const report = {
  subject: 'agent.example',
  capability: 'translate',
  bureau: 'https://bureau.example',
  issued_at: '2026-03-01T12:00:00.000Z',
  expires_at: '2026-03-01T13:00:00.000Z',
  unknown: { kept: 'é' },
}
const expected = { bureau: report.bureau, keys: pin(ours.key), now: new Date('2026-03-01T13:01:00Z') }
const envelope = await sealed(ours, REPORT, report)

describe('a signed report', () => {
  it('verifies under a retired key, and to the end of the grace', () => {
    const keys = pin(ours.key, { status: 'retired' })
    expect(verifyReport(envelope, REPORT, { ...expected, keys })).toEqual(report)
  })

  it.each([
    ['the envelope has no bureau_key', { bureau_key: null }, {}],
    ['the envelope has a member that is not signed', { endorsed: true }, {}],
    ['the report names another bureau', {}, { bureau: 'https://other.example' }],
    ['the key is not in the pinned key set', {}, { keys: pin(theirs.key) }],
    ['the key is not in the pinned key set', {}, { keys: pin(ours.key, { use: 'other' }) }],
    ['the key is not in the pinned key set', {}, { keys: [] }],
    ['bureau_kid is not the id of bureau_key', { bureau_kid: kidOf(theirs.key) }, { keys: null }],
    ['the signature does not verify', { report: { ...report, unknown: {} } }, {}],
    ['the signature does not verify', { bureau_sig: 'not base64' }, {}],
    ['the signed object has no canonical form', { report: { ...report, unknown: '\ud800' } }, {}],
    ['the report has expired', {}, { now: new Date('2026-03-01T13:01:01Z') }],
    ['the report was issued in the future', {}, { now: new Date('2026-03-01T11:58:59Z') }],
    ['the report is about another subject', {}, { asked: { subject: 'other.example' } }],
    ['the report is about another capability', {}, { asked: { capability: null } }],
  ])('is refused when %s', (reason, changed, expecting) => {
    expect(() => verifyReport({ ...envelope, ...changed }, REPORT, { ...expected, ...expecting })).toThrow(
      reason,
    )
  })

  it('cannot pass as the other kind', () => {
    const { report: organization_report, ...seal } = envelope
    expect(() => verifyReport({ organization_report, ...seal }, ORGANIZATION_REPORT, expected)).toThrow(
      'signature',
    )
  })

  it('cannot be forged with a key of small order', () => {
    const identity = Uint8Array.from({ length: 64 }, (_, index) => Number(index === 0))
    const key = base64.encode(identity.slice(0, 32))
    const forged = { report, bureau_key: key, bureau_kid: kidOf(key), bureau_sig: base64.encode(identity) }
    expect(() => verifyReport(forged, REPORT, { ...expected, keys: null })).toThrow('signature')
  })

  it('holds no number that another reader would take differently', async () => {
    await expect(sealed(ours, REPORT, { counts: [2 ** 53 + 2] })).rejects.toThrow('2^53')
  })
})

it.each(['{"a":1,"a":2}', '{"a":{"b":1,"\\u0062" :2}}', '[{"a":[],"a":[]}]'])(
  'finds the repeated name in %s',
  (text) => {
    expect(() => parseStrictly(text)).toThrow('repeated')
  },
)

it('takes equal names in different objects, and names inside strings', () => {
  const value = { a: { a: '"a":{' }, b: [{ a: 1 }, { a: 'a' }] }
  expect(parseStrictly(JSON.stringify(value))).toEqual(value)
})

it('reads a string of millions of escapes', () => {
  expect(parseStrictly(`"${'\\n'.repeat(4_000_000)}"`)).toHaveLength(4_000_000)
})

it('refuses nesting that would overflow the stack', () => {
  expect(() => parseStrictly(`${'['.repeat(5000)}${']'.repeat(5000)}`)).toThrow('nests')
})

it('spells each key one way', () => {
  expect(normalKey('1'.repeat(32))).toBe(base64.encode(new Uint8Array(32)))
  expect(normalKey(`0x${'AB'.repeat(20)}`)).toBe(`0x${'ab'.repeat(20)}`)
  expect([ours.key.slice(0, -1), '', '0x12'].map(normalKey)).toEqual([null, null, null])
})
