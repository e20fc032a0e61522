import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, describe, expect, it } from 'vitest'
import { FROZEN_BACKUP, forgedBackup, NEVER } from '@/test/backups'
import { checkBackup } from './check'

const folder = mkdtempSync(join(tmpdir(), 'assay-test-'))
afterAll(() => rmSync(folder, { recursive: true }))

const frozen = readFileSync(FROZEN_BACKUP)
const tar = gunzipSync(frozen)

function checkBytes(bytes) {
  writeFileSync(join(folder, 'given'), bytes)
  return checkBackup(join(folder, 'given'), NEVER)
}

function flipped(bytes, at) {
  return Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1)
}

/** Where an entry's header begins. */
const offsetOf = (name) => tar.indexOf(`${name}\0`)

describe('checking a backup', () => {
  it('reads one in format 1', async () => {
    const { manifest, files, migrations } = await checkBackup(FROZEN_BACKUP, NEVER, 'sandbox')
    expect([manifest.mode, files.size, migrations.before.length]).toEqual(['sandbox', 2, 11])
  })

  it('refuses the other mode', async () => {
    await expect(checkBackup(FROZEN_BACKUP, NEVER, 'live')).rejects.toThrow(
      /holds sandbox data.*Leave out --live/,
    )
  })

  it('refuses one that is cut short anywhere', async () => {
    for (const length of [0, 1, 10, 300, 5000, frozen.length >> 1, frozen.length - 9, frozen.length - 1])
      await expect(checkBytes(frozen.subarray(0, length)), `${length}`).rejects.toThrow('cut short')
  })

  it('refuses one with a flipped bit anywhere', async () => {
    for (const at of [0, 2, 40, 3000, 20_000, 30_000, frozen.length - 6, frozen.length - 1])
      await expect(checkBytes(flipped(frozen, at)), `${at}`).rejects.toThrow('damaged')
  })

  it.each([
    ['a changed row', flipped(tar, offsetOf('tables/probes/000000') + 600), 'tables/probes/000000 is not as'],
    ['a changed key', flipped(tar, tar.indexOf('files/keys/') + 520), /files\/keys\/\w+\.key is not as/],
    ['no hashes', tar.subarray(0, offsetOf('SHA256SUMS')), 'ends without its hashes'],
    [
      'a table taken out',
      Buffer.concat([
        tar.subarray(0, offsetOf('tables/probes/000000')),
        tar.subarray(offsetOf('tables/proofs/000000')),
      ]),
      'tables/probes/000000 is not as',
    ],
    ['something added', Buffer.concat([tar, tar]), 'follows its hashes'],
    ['another beginning', tar.subarray(offsetOf('tables/probes/000000')), 'not a file that'],
    ['no tar in it', Buffer.alloc(2000, 'text'), 'not a file that'],
    ['nothing in it', Buffer.alloc(0), 'not a file that'],
  ])('refuses a sound gzip with %s', async (_, bytes, message) => {
    await expect(checkBytes(gzipSync(bytes, { level: 1 }))).rejects.toThrow(message)
  })

  it('refuses what is no archive', async () => {
    await expect(checkBytes('{"run":{}}')).rejects.toThrow('not a file that `assay backup` wrote')
    await expect(checkBackup(join(folder, 'absent'), NEVER)).rejects.toThrow('no such file')
    await expect(checkBackup(folder, NEVER)).rejects.toThrow('directory')
  })

  it.each([
    [
      'a later format',
      (manifest) => Object.assign(manifest, { version: 2, tables: 0 }),
      'format 2, from a later release',
    ],
    [
      'a later migration',
      ({ migrations }) => migrations.push({ name: '9999_next', checksum: '' }),
      '9999_next, from a later release',
    ],
    [
      'a changed migration',
      ({ migrations }) => Object.assign(migrations[0], { checksum: '' }),
      "0001_index is not this release's",
    ],
    ['a skipped migration', ({ migrations }) => migrations.shift(), "is not this release's"],
    [
      'SQL for a number',
      ({ sequences }) => Object.assign(sequences[0], { last: '1); --' }),
      'sequences.0.last',
    ],
  ])('refuses a manifest with %s', async (_, edit, message) => {
    await expect(checkBackup(await forgedBackup(folder, edit), NEVER)).rejects.toThrow(message)
  })

  it.each([
    'files/../outside',
    'files/keys/../../outside',
    'files//outside',
    'files/keys/..\\outside',
    'files/keys',
    'files/postgres/postgresql.conf',
    'tables/unlisted/000000',
    '/outside',
  ])('refuses an entry named %s', async (name) => {
    const path = await forgedBackup(folder, (_, entries) => entries.set(name, 'text'))
    await expect(checkBackup(path, NEVER)).rejects.toThrow('should not hold')
  })
})
