import { afterAll, expect, it, vi } from 'vitest'
import { KEY_USE, REPORT, sealed } from '@/lib/protocols/reputation/envelope'
import { kidOf } from '@/lib/protocols/reputation/keys'
import { ed25519Signer, verify } from '.'
import { extendedPin } from './pins'

const [own, published] = [1, 2].map((byte) => ed25519Signer(new Uint8Array(32).fill(byte)))

// The standard's vectors are not in the repository, so a key of ours stands in for theirs.
afterAll(() => vi.doUnmock('@/lib/protocols/reputation/keys'))
vi.mock('@/lib/protocols/reputation/keys', async (original) => ({
  ...(await original()),
  isPublishedTestKey: (key) => key === published.key,
}))

const bureau = 'https://bureau.example'
const report = {
  bureau,
  subject: 'a.example',
  issued_at: '2026-03-01T12:00:00Z',
  expires_at: '2026-03-01T13:00:00Z',
}
const expected = { bureau, subject: 'a.example', pinnedKeys: [own.key], now: new Date(report.issued_at) }
const signedBy = async (signer) => JSON.stringify(await sealed(signer, REPORT, report))
const keySet = (signers, more = {}) =>
  JSON.stringify({
    bureau,
    key_set: signers.map(({ key }) => ({ key, kid: kidOf(key), status: 'current', use: KEY_USE, ...more })),
  })

it('verifies a report offline, against what was pinned and asked', async () => {
  const text = await signedBy(own)
  expect(verify(text, expected).report).toEqual(report)
  expect(() => verify(text, { ...expected, pinnedKeys: [] })).toThrow('not in the pinned key set')
  expect(() => verify(text, { ...expected, bureau: 'https://other.example' })).toThrow('another bureau')
  expect(() => verify(text, { ...expected, now: new Date('2026-03-02') })).toThrow('has expired')
  expect(() => verify(text, { ...expected, anchor: 'a.example' })).toThrow('no organization_report')
})

it('never pins a published test key, or one that is for something else', async () => {
  const text = await signedBy(published)
  expect(() => verify(text, { ...expected, pinnedKeys: [published.key] })).toThrow('published test key')
  expect(extendedPin([], bureau, keySet([published, own]))).toEqual([own.key])
  expect(() => extendedPin([], bureau, keySet([own], { use: 'other' }))).toThrow('no key that can be pinned')
  expect(() => extendedPin([], 'https://other.example', keySet([own]))).toThrow("not this bureau's")
})
