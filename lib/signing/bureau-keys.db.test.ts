import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { getKeySet } from '@/lib/api/bureau/keys'
import { readConfig } from '@/lib/core/config'
import { UsageError } from '@/lib/core/errors'
import { openEnvelope, REPORT, sealed, UNKNOWN_KEY } from '@/lib/protocols/reputation/envelope'
import { kidOf } from '@/lib/protocols/reputation/keys'
import { temporaryFolder } from '@/test/clean-up'
import { freshDatabase } from '@/test/database'
import { bureauSigner, ensureBureauKey, listKeys, readKeySet, revokeKey, rotateKey } from './bureau-keys'
import { keyFile, signerOf } from './key-files'

const { db } = await freshDatabase()
const [SEED, NEXT_SEED] = ['a1'.repeat(32), 'b2'.repeat(32)]
const warnings = vi.spyOn(console, 'error').mockImplementation(() => {})

beforeEach(async () => {
  await db.bureauKey.deleteMany()
  warnings.mockClear()
})

const instance = async (env = {}) =>
  readConfig({ ASSAY_URL: 'https://bureau.example', ASSAY_DATA_DIR: await temporaryFolder(), ...env })
const signingKey = async (config) => (await bureauSigner(db, config)).key
const statuses = async () => (await listKeys(db)).map(({ key, status }) => [key, status])
const sign = async (config) => sealed(await bureauSigner(db, config), REPORT, { bureau: config.publicUrl })
const open = async (config, envelope) =>
  openEnvelope(envelope, REPORT, { bureau: config.publicUrl, keys: (await readKeySet(db, config)).key_set })

test('starters at once make one key, whose private half only its owner can read', async () => {
  const config = await instance()
  await Promise.all([1, 2, 3].flatMap(() => [ensureBureauKey(db, config), bureauSigner(db, config)]))

  const key = await signingKey(config)
  const file = keyFile(config.dataDir, key)
  expect(await readdir(join(config.dataDir, 'keys'))).toEqual([`${kidOf(key)}.key`])
  expect((await stat(file)).mode & 0o777).toBe(0o600)
  expect(await (await getKeySet({ db, config })).json()).toEqual({
    bureau: 'https://bureau.example',
    keys: [key],
    key_set: [{ kid: kidOf(key), key, status: 'current', use: 'fdbk-report-signing' }],
  })
  expect(await signingKey(await instance({ ASSAY_BUREAU_KEY: await readFile(file, 'utf8') }))).toBe(key)
  expect(warnings).not.toHaveBeenCalled()
})

test('what a key signed verifies after a rotation, until the key is revoked', async () => {
  const config = await instance()
  const before = await sign(config)
  await rotateKey(db, config)
  const after = await sign(config)
  expect(await statuses()).toEqual([
    [after.bureau_key, 'current'],
    [before.bureau_key, 'retired'],
  ])
  expect(await open(config, before)).toEqual(before.report)

  await expect(revokeKey(db, after.bureau_kid)).rejects.toThrow('Rotate first')
  await expect(revokeKey(db, '0'.repeat(12))).rejects.toThrow('There is no key')
  await revokeKey(db, before.bureau_kid)
  await expect(open(config, before)).rejects.toThrow(UNKNOWN_KEY)
  expect(await open(config, after)).toEqual(after.report)
})

test('a new setting is a rotation, and the old one is refused at its next start', async () => {
  const old = await instance({ ASSAY_BUREAU_KEY: SEED })
  const next = await instance({ ASSAY_BUREAU_KEY: Buffer.from(NEXT_SEED, 'hex').toString('base64') })
  await ensureBureauKey(db, old)
  await ensureBureauKey(db, next)
  expect(await statuses()).toEqual([
    [signerOf(NEXT_SEED).key, 'current'],
    [signerOf(SEED).key, 'retired'],
  ])
  expect(await readdir(next.dataDir)).toEqual([])
  await expect(rotateKey(db, next)).rejects.toThrow(UsageError)

  expect(await signingKey(old)).toBe(signerOf(SEED).key)
  await expect(ensureBureauKey(db, old)).rejects.toThrow('has been retired')
  await revokeKey(db, kidOf(signerOf(SEED).key))
  await expect(ensureBureauKey(db, old)).rejects.toThrow('has been revoked')
  expect(await signingKey(old)).not.toBe(signerOf(SEED).key)
})

test('an instance without the current key warns, and adds its own without displacing it', async () => {
  const [first, second] = [await instance({ ASSAY_BUREAU_KEY: SEED }), await instance()]
  await ensureBureauKey(db, first)
  await ensureBureauKey(db, second)
  expect(warnings).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('ASSAY_BUREAU_KEY'))

  const { keys } = await readKeySet(db, second)
  await ensureBureauKey(db, first)
  expect(keys).toEqual([signerOf(SEED).key, await signingKey(second)])
  expect(await listKeys(db)).toHaveLength(2)
})

test('a damaged key file falls back to the newest key that is whole', async () => {
  const config = await instance()
  await ensureBureauKey(db, config)
  await rotateKey(db, config)
  const second = await signingKey(config)
  await rotateKey(db, config)
  await writeFile(keyFile(config.dataDir, await signingKey(config)), SEED)
  expect(await signingKey(config)).toBe(second)
})

test('a data folder that cannot be written stops a rotation, and not a start', async () => {
  const file = join(await temporaryFolder(), 'file')
  await writeFile(file, '')
  const config = await instance({ ASSAY_DATA_DIR: join(file, 'data') })
  await ensureBureauKey(db, config)
  expect(warnings).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('Set ASSAY_BUREAU_KEY'))
  await expect(rotateKey(db, config)).rejects.toThrow('Could not keep a signing key')
  expect(await statuses()).toEqual([[await signingKey(config), 'current']])
})

test.each([SEED.slice(2), `${SEED}00`, 'a secret phrase'])(
  'refuses the setting %s without echoing it',
  (value) => {
    expect(() => readConfig({ ASSAY_BUREAU_KEY: value })).toThrow(
      /^ASSAY_BUREAU_KEY must be 32 bytes, in hex or base64$/,
    )
  },
)
