import { existsSync } from 'node:fs'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { beforeAll, describe, expect, it, vi } from 'vitest'
import { checkBackup } from '@/lib/backup/check'
import { readDataFiles, writeDataFiles } from '@/lib/backup/data-files'
import { restoreBackup } from '@/lib/backup/restore'
import { listRelations, listSequences, listTables } from '@/lib/db/catalog'
import { openConnection } from '@/lib/db/client'
import { withDump } from '@/lib/db/dump'
import { issueReport } from '@/lib/reputation/report'
import { bureauSigner, ensureBureauKey, listKeys } from '@/lib/signing/bureau-keys'
import { entriesOf, FROZEN_BACKUP, forgedBackup, NEVER } from '@/test/backups'
import { temporaryFolder } from '@/test/clean-up'
import { emptyDatabase, freshDatabase } from '@/test/database'
import { nightOf, World } from '@/test/database-world'
import { runVerify } from '@/test/verify'
import { backup } from './backup'
import { exportSnapshot } from './export'
import { audit } from './ledger'
import { restore } from './restore'

let [world, folder] = []

/** What a command prints, on both streams. */
async function printed(command) {
  const spies = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}))
  try {
    await command()
    return spies.flatMap(({ mock }) => mock.calls).join('\n')
  } finally {
    for (const spy of spies) spy.mockRestore()
  }
}

async function connected(url, work) {
  const connection = await openConnection(url)
  return work(connection).finally(() => connection.end())
}

/** An empty database and a data folder that is not there yet. */
async function emptyInstance(settings = {}) {
  const { url, db } = await emptyDatabase()
  const dataDir = join(await temporaryFolder(), 'data')
  return { db, config: { ...world.config, databaseUrl: url, dataDir, ...settings } }
}

function schemaOf(url) {
  return connected(url, async (connection) => {
    const { rows } = await connection.query(`
      SELECT indexdef AS rule FROM pg_indexes WHERE schemaname = 'public'
      UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
      UNION ALL SELECT pg_get_triggerdef(oid) || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
      UNION ALL SELECT migration_name || checksum FROM _prisma_migrations ORDER BY 1`)
    return rows
  })
}

function contentsOf(url) {
  return connected(url, async (connection) => {
    const digests = (await listTables(connection)).map(
      ({ name }) =>
        `SELECT '${name}', md5(string_agg(whole::text, ',' ORDER BY whole::text)) FROM "${name}" AS whole`,
    )
    return [(await connection.query(digests.join(' UNION ALL '))).rows, await listSequences(connection)]
  })
}

async function verified(config, key) {
  const out = await temporaryFolder()
  await printed(() => exportSnapshot(config, { out }))
  return (await runVerify(out, { key })).code
}

beforeAll(async () => {
  world = await World.create()
  folder = await temporaryFolder()
  Object.assign(world, await emptyInstance())
  expect(await printed(() => restore(world.config, FROZEN_BACKUP, {}))).toMatch(
    /^Restored the sandbox backup of 2026-[^\n]+$/,
  )
})

describe("an earlier release's backup", () => {
  it('is restored to the schema of today, and keeps all its probes', async () => {
    expect(await schemaOf(world.config.databaseUrl)).toEqual(await schemaOf((await freshDatabase()).url))
    expect(await world.db.instance.findFirst()).toMatchObject({ mode: 'sandbox', keepsAllProbes: true })
    expect([await world.db.probe.count(), await world.db.run.count()]).toEqual([26, 3])
  })

  it('verifies under its old key, and the next run goes on with its chain and its current key', async () => {
    const { config, db } = world
    const [current, retired] = await listKeys(db)
    expect(await verified(config, retired.key)).toBe(0)
    expect((await bureauSigner(db, config)).key).toBe(current.key)
    const before = await db.ledgerEntry.count()

    world.list('http://shop.test/paid', 'http://new.test/paid')
    expect((await world.run({ at: nightOf(3) })).id).toBe(4)
    expect(await db.ledgerEntry.count()).toBeGreaterThan(before)
    expect(await printed(() => audit(config, {}))).toMatch(/nothing wrong.*4 signed heads/s)
    expect(await verified(config, current.key)).toBe(0)
  })
})

describe('a backup', () => {
  it('gives back every row, sequence and file, to an owner who is no superuser', async () => {
    const { config, db } = world
    const awkward = 'a\tb\nc\r\\.\n\\N "é" 🙂'
    await db.ledgerText.create({ data: { digest: 'awkward', text: awkward } })
    // These take several parts, and one row is longer than a part.
    await db.$executeRaw`
      INSERT INTO contents SELECT n, convert_to(repeat(md5(n::text), CASE n WHEN 9 THEN 70000 ELSE 3000 END), 'UTF8'), n, now()
      FROM generate_series(1, 30) AS n`
    await writeDataFiles(
      config.dataDir,
      new Map([
        ['chains/1/journal.jsonl', Buffer.from('{}\n')],
        ['published/empty', Buffer.alloc(0)],
      ]),
    )
    await writeFile(join(config.dataDir, 'notes.txt'), "Not Assay's")
    const report = await issueReport(
      { ...world.context(), now: () => new Date() },
      { subject: 'shop.test', capability: null },
    )
    await writeFile(join(folder, 'report.json'), JSON.stringify(report))

    const [path] = (await printed(() => backup(config, folder, {}))).split('\n')
    expect(path).toMatch(/\/assay-sandbox-\d{8}T\d{6}Z\.tar\.gz$/)
    expect(
      (await entriesOf(path)).filter(({ name }) => name.startsWith('tables/contents/')).length,
    ).toBeGreaterThan(1)

    const copy = await emptyInstance()
    const url = new URL(copy.config.databaseUrl)
    const name = url.pathname.slice(1)
    await connected(url.href, (admin) =>
      admin.query(`CREATE ROLE ${name} LOGIN; ALTER DATABASE ${name} OWNER TO ${name}`),
    )
    url.username = name
    await printed(() => restore({ ...copy.config, databaseUrl: url.href }, path, {}))

    expect(await contentsOf(url.href)).toEqual(await contentsOf(config.databaseUrl))
    const files = await readDataFiles(copy.config.dataDir, 'sandbox')
    expect([files.size, files]).toEqual([4, await readDataFiles(config.dataDir, 'sandbox')])
    for (const file of [path, ...[...files.keys()].map((own) => join(copy.config.dataDir, own))])
      expect((await stat(file)).mode & 0o777).toBe(0o600)
    const { key } = await bureauSigner(copy.db, copy.config)
    expect((await runVerify(join(folder, 'report.json'), { key })).code).toBe(0)
    await db.content.deleteMany()
  })

  it('is of one moment, and keeps no writer waiting', async () => {
    const texts = await withDump(world.config.databaseUrl, NEVER, async ({ tables, rowsOf }) => {
      await world.db.ledgerText.create({ data: { digest: 'later', text: '' } })
      let rows = ''
      for await (const part of rowsOf(tables.find(({ name }) => name === 'ledger_texts'))) rows += part
      return rows
    })
    expect(texts).toMatch(/^awkward\t[^\n]+\n$/)
  })

  it('replaces a file only when told to, and leaves nothing when it fails', async () => {
    const path = join(await temporaryFolder(), 'backup.tar.gz')
    await writeFile(path, 'earlier')
    await expect(backup(world.config, path, {})).rejects.toThrow('add --force')
    await expect(backup({ ...world.config, mode: 'live' }, path, { force: true })).rejects.toThrow(
      'holds sandbox data',
    )
    await expect(backup(world.config, join(path, 'within'), {})).rejects.toThrow('There is no folder')
    const { config } = await emptyInstance()
    await expect(backup(config, path, { force: true })).rejects.toThrow('holds nothing of Assay')
    await expect(backup({ ...config, databaseUrl: null }, path, { force: true })).rejects.toThrow(
      'holds no database',
    )
    expect([await readdir(dirname(path)), await readFile(path, 'utf8'), existsSync(config.dataDir)]).toEqual([
      ['backup.tar.gz'],
      'earlier',
      false,
    ])

    await printed(() => backup(world.config, path, { force: true }))
    expect(await printed(() => restore(config, path, { check: true }))).toContain('It is whole')
  })

  it('holds the key that ASSAY_BUREAU_KEY gives, and fails aloud without it', async () => {
    const [config, path] = [{ ...world.config, bureauSeed: 'ab'.repeat(32) }, join(folder, 'supplied.tar.gz')]
    await ensureBureauKey(world.db, config)
    const [{ kid }] = await listKeys(world.db)
    await expect(printed(() => backup(world.config, path, {}))).rejects.toThrow(
      `not the bureau's current key, ${kid}`,
    )
    expect(await printed(() => backup(config, path, { force: true }))).toContain('3 private keys')
    expect(String((await checkBackup(path, NEVER)).files.get(`keys/${kid}.key`))).toBe(
      `${config.bureauSeed}\n`,
    )

    const copy = await emptyInstance({ bureauSeed: config.bureauSeed, publicUrl: 'https://other.example' })
    expect(await printed(() => restore(copy.config, path, {}))).toContain(
      'taken with ASSAY_URL http://localhost:3000',
    )
    expect(await readdir(join(copy.config.dataDir, 'keys'))).not.toContain(`${kid}.key`)
  })
})

describe('restoring', () => {
  let [config] = []
  const expectUntouched = async () =>
    expect([await connected(config.databaseUrl, listRelations), existsSync(config.dataDir)]).toEqual([
      [],
      false,
    ])

  beforeAll(async () => {
    ;({ config } = await emptyInstance())
  })

  it('replaces no database and no key', async () => {
    const before = await contentsOf(world.config.databaseUrl)
    await expect(
      restore({ ...config, databaseUrl: world.config.databaseUrl }, FROZEN_BACKUP, {}),
    ).rejects.toThrow('The database is not empty')
    expect(await contentsOf(world.config.databaseUrl)).toEqual(before)

    const dataDir = await temporaryFolder()
    await writeDataFiles(dataDir, new Map([['keys/another.key', Buffer.from('secret')]]))
    await expect(restore({ ...config, dataDir }, FROZEN_BACKUP, {})).rejects.toThrow(
      "another.key is not the backup's",
    )
    expect(await readdir(join(dataDir, 'keys'))).toEqual(['another.key'])
    await expectUntouched()
  })

  it.each([
    [
      'a row is malformed',
      (_, entries) => entries.set('tables/accounts/000000', 'a\tb\tc\n'.repeat(300_000)),
      'invalid input syntax',
    ],
    ['rows do not fit together', (_, entries) => entries.delete('tables/endpoints/000000'), 'foreign key'],
    [
      'a column is named with SQL',
      ({ tables }) => tables[0].columns.push('a) FROM STDIN; --'),
      'not as its migrations made it',
    ],
  ])('changes nothing when %s', async (_, edit, message) => {
    await expect(restore(config, await forgedBackup(folder, edit), {})).rejects.toThrow(message)
    await expectUntouched()
  })

  it('changes nothing when it is stopped', async () => {
    const stop = new AbortController()
    const options = { databaseUrl: async () => config.databaseUrl, signal: stop.signal }
    const restoring = restoreBackup(config, await checkBackup(FROZEN_BACKUP, NEVER), options)
    const tablesMade = () => world.db.$queryRaw`
      SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
      WHERE datname = ${new URL(config.databaseUrl).pathname.slice(1)} AND mode = 'AccessExclusiveLock'`
    await expect
      .poll(async () => (await tablesMade()).length, { interval: 5, timeout: 30_000 })
      .toBeGreaterThan(0)
    stop.abort()
    await expect(restoring).rejects.toThrow()
    await expectUntouched()
  })

  it("goes on from the keys that a killed restore wrote, and leaves out a table that is not Assay's", async () => {
    const [[key, content], [other]] = (await checkBackup(FROZEN_BACKUP, NEVER)).files
    await writeDataFiles(
      config.dataDir,
      new Map([
        [key, content],
        [`${other}.1234.partial`, Buffer.from('half')],
      ]),
    )
    const path = await forgedBackup(folder, ({ tables }, entries) => {
      tables.push({ name: 'x"; DROP TABLE runs; --', columns: ['a'] })
      entries.set(`tables/${encodeURIComponent(tables.at(-1).name)}/000000`, '1\n')
    })
    expect(await printed(() => restore(config, path, {}))).toMatch(/^Restored.*is not Assay's/s)
    expect([...(await readDataFiles(config.dataDir, 'sandbox')).keys()]).toEqual([key, other])
    expect(await connected(config.databaseUrl, listRelations)).toContain('runs')
  })
})
