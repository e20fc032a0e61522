import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { KEY_USE, ORGANIZATION_REPORT, REPORT, sealed } from '@/lib/protocols/reputation/envelope'
import { EXCERPT_FORMAT } from '@/lib/protocols/reputation/excerpts'
import { ed25519Signer, kidOf } from '@/lib/protocols/reputation/keys'
import { anonymise } from '@/lib/scoring/reputation/anonymise'
import { temporaryFolder } from '@/test/clean-up'
import { eventsOf, figures, times } from '@/test/figures'
import { serve } from '@/test/loopback'
import { CAPABILITY, enrolled, fact, NOW, SUBJECT } from '@/test/statements'
import { runVerify } from '@/test/verify'

const folder = await temporaryFolder()

const [signer, stranger] = [1, 2].map((byte) => ed25519Signer(new Uint8Array(32).fill(byte)))
const statements = [enrolled(), ...times(25, () => fact())]
const about = { subject: SUBJECT, bureau: 'https://bureau.example', ledger: { seq: 26, entry_hash: '' } }
const report = {
  ...about,
  ...figures(statements),
  capability: CAPABILITY,
  formula_version: 'fdbk-score-1',
  issued_at: NOW.toISOString(),
  expires_at: NOW.toISOString(),
}
const signed = (changes = {}, by = signer) => sealed(by, REPORT, { ...report, ...changes })

let files = 0
async function fileOf(content) {
  const path = join(folder, `${files++}.json`)
  await writeFile(
    path,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  )
  return path
}

const excerpt = await fileOf({
  ...about,
  format: EXCERPT_FORMAT,
  scope: 'public',
  events: [...anonymise(eventsOf(statements))],
})

async function run(target, options = {}) {
  const source = typeof target === 'string' && target.startsWith('http') ? target : await fileOf(target)
  return runVerify(source, { at: NOW, ...options })
}

it('says what it did not check', async () => {
  const { code, text } = await run(await signed())
  expect(code).toBe(0)
  expect(text).toMatch(/lower bound 0\.917 from 25 effective events; 0 attesting anchors/)
  expect(text).toMatch(/Not checked +the figures.*Not checked +whose key that is/s)
})

it('recomputes from an excerpt, with a pinned key', async () => {
  const { code, text } = await run(await signed(), { key: signer.key, bureau: `${about.bureau}/`, excerpt })
  expect([code, text]).toEqual([0, expect.stringContaining('follows from the public excerpt')])
  expect(text).not.toContain('whose key')
})

it('names a figure that was altered and signed again', async () => {
  const { code, text } = await run(await signed({ quality: { ...report.quality, lcb: 0.99 } }), { excerpt })
  expect([code, text]).toEqual([
    1,
    expect.stringContaining('quality.lcb: the report says 0.99, and the excerpt gives 0.917'),
  ])
})

it('reads a report that was pretty-printed and saved as UTF-16', async () => {
  const text = JSON.stringify(await signed(), null, 2).replaceAll('\n', '\r\n')
  expect((await run(Buffer.from(`\ufeff${text}`, 'utf16le'))).code).toBe(0)
})

it("checks an organization's report, and prints a stranger's text as text", async () => {
  const organization = { ...report, anchor: 'acme.test\u001b[2J', members: [] }
  const { text } = await run(await sealed(signer, ORGANIZATION_REPORT, organization))
  expect(text).toContain('acme.test [2J, with 0 members')
})

it.each([
  ['not in the pinned key set', () => signed({}, stranger), { key: signer.key }],
  ['names another bureau', signed, { key: signer.key, bureau: 'https://other.example' }],
  ['give --at', signed, { at: undefined }],
  [
    'name is repeated',
    async () => JSON.stringify(await signed()).replace('{"report":{', '$&"subject":"x",'),
    {},
  ],
  ['not JSON', () => '<html>', {}],
  ['the envelope has no report', () => ({}), {}],
  ['Earlier releases did not sign data.json', () => ({ run: {}, services: [] }), {}],
  ['the excerpt is of another subject', () => signed({ subject: 'other.test' }), { excerpt }],
  ['--key must be', signed, { key: 'abc' }],
])('fails with “%s”', async (message, make, options) => {
  await expect(run(await make(), options)).rejects.toThrow(message)
})

it("takes the keys and the question from the bureau's URL, never from the report", async () => {
  let envelope = {}
  const key_set = [{ kid: kidOf(signer.key), key: signer.key, status: 'current', use: KEY_USE }]
  const { origin } = await serve(({ path }) => ({
    body: path === '/api/bureau-key' ? { key_set } : envelope,
  }))
  const url = `${origin}/api/v1/services/${SUBJECT}/reputation?capability=${CAPABILITY}`
  envelope = await signed({ bureau: origin })
  expect((await run(url)).text).toContain(`which ${origin} publishes`)
  await expect(run(url.replace(SUBJECT, 'other.test'))).rejects.toThrow('about another subject')
  envelope = await signed({ bureau: origin }, stranger)
  await expect(run(url)).rejects.toThrow('not in the pinned key set')
})
