import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { calculateJwkThumbprint } from 'jose'
import { expect, it } from 'vitest'
import { thumbprintOf } from '@/lib/protocols/ap2/keys'
import { publicKeyOf } from '@/sandbox/ap2/signing'
import { temporaryFolder } from '@/test/clean-up'
import { readPublicKeys } from './key-file'

const KEY = { ...publicKeyOf('issuer'), kid: '2026' }
const RSA = { kty: 'RSA', n: 'AQAB', e: 'AQAB' }

it("reads a JWKS as PowerShell saves it, and says which keys it can't use", async () => {
  const folder = await temporaryFolder()
  const path = join(folder, 'jwks.json')
  await writeFile(
    path,
    `\ufeff${JSON.stringify({ keys: [RSA, { ...KEY, use: 'sig', alg: null }] })}\r\n`,
    'utf16le',
  )
  expect(await readPublicKeys(path)).toEqual({
    keys: [KEY],
    skipped: [expect.stringMatching(/^Key 1 is not a P-256/)],
  })
})

it('gives a key one thumbprint, however its coordinates are spelt', async () => {
  const respelt = KEY.x.replace(/.$/, (last) => String.fromCharCode(last.charCodeAt(0) + 1))
  const { keys } = await readPublicKeys(JSON.stringify({ ...KEY, x: respelt }))
  expect(thumbprintOf(keys[0])).toBe(await calculateJwkThumbprint(KEY))
})

it.each([
  [{ ...KEY, d: 'secret' }, 'private key'],
  [{ keys: [KEY, { ...RSA, d: 'secret' }] }, 'private key'],
  [{ kty: 'oct', k: 'secret' }, 'private key'],
  ['-----BEGIN PRIVATE KEY-----\nsecret', 'is PEM'],
  ['{"d": "secret"', 'not valid JSON'],
  [{ keys: [] }, 'no usable key'],
  [{ ...KEY, crv: 'P-384' }, 'not a P-256'],
  [{ ...KEY, use: 'enc' }, 'not meant for'],
  [{ ...KEY, y: KEY.x }, 'not a point'],
  [{ ...KEY, kid: '\u001b[2J' }, 'kid'],
  ['absent.json', 'does not exist'],
])('refuses %j', async (given, reason) => {
  const error = await readPublicKeys(typeof given === 'string' ? given : JSON.stringify(given)).catch(
    (thrown) => thrown,
  )
  expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(reason) })
  expect(error.message).not.toContain('secret')
})
