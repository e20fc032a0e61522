import { createHash } from 'node:crypto'
import { mkdir, readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { inflateRawSync } from 'node:zlib'
import { beforeAll, expect, it, vi } from 'vitest'
import { exportSnapshot } from '@/cli/commands/export'
import {
  findManifest,
  listSnapshotFiles,
  readGzippedSnapshotFile,
  readSnapshotFile,
} from '@/lib/queries/snapshots'
import { publishRun } from '@/lib/ratings/publish'
import { rateBatch } from '@/lib/ratings/rate-batch'
import { probe } from '@/lib/runs/pipeline'
import { listKeys } from '@/lib/signing/bureau-keys'
import { addressOf } from '@/test/base-node'
import { temporaryFolder } from '@/test/clean-up'
import { reverse } from '@/test/database-corrections'
import { publishMarket } from '@/test/database-snapshots'
import { openNight, sweepNight } from '@/test/database-sweeps'
import { nightOf } from '@/test/database-world'
import { readExport } from '@/test/snapshots'
import { runVerify } from '@/test/verify'

const RUN = 3
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')
let [world, db, folder] = []

async function exportTo(out) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  await exportSnapshot(world.config, { out }).finally(() => log.mockRestore())
  return out
}

beforeAll(async () => {
  world = await publishMarket()
  db = world.db
  folder = await exportTo(await temporaryFolder())
})

it("verifies under the bureau's key, with its parts", async () => {
  const [{ key }] = await listKeys(db)
  const { code, text } = await runVerify(folder, { key })
  expect([code, text]).toEqual([0, expect.stringContaining('8 sections and 2 parts are as signed')])
})

it('carries the rulings, retirements and declarations that its ratings rest on', () => {
  const { data, parts } = readExport(folder)
  const probesOf = (id) => parts['probes.ndjson'].find(({ service }) => service === id)
  expect(probesOf('ruled.test')).toMatchObject({
    rulings: [{ kind: 'probe', runId: 2 }],
    endpoints: [
      { probes: [[1, 'ok', expect.any(Number)], expect.not.arrayContaining(['ok']), expect.anything()] },
    ],
  })
  expect(data.services.find(({ id }) => id === 'ruled.test').evidence.outcomes).toBe('usu')
  expect(probesOf('struck.test').rulings).toMatchObject([{ kind: 'listing' }])
  expect(
    probesOf('shop.test')
      .endpoints.map(({ isListed }) => isListed)
      .sort(),
  ).toEqual([false, true])
  expect([...new Set(parts['payments-base.ndjson'].map(({ kind }) => kind))].join(' ')).toBe(
    'window quote listed signed testWallet conduit reinstatement reading firstPayment flow',
  )
})

it('leaves out a wallet that is proven but not quoted', () => {
  const signed = readExport(folder).parts['payments-base.ndjson'].filter(({ kind }) => kind === 'signed')
  expect(signed.map(({ wallet }) => wallet)).toEqual([addressOf('shop')])
})

it('is exported as exactly the files that are listed', async () => {
  const files = await listSnapshotFiles(db, RUN)
  expect((await readdir(folder)).sort()).toEqual(files.map(({ name }) => name).sort())
  for (const file of files) {
    const bytes = await readFile(join(folder, file.name))
    expect(file).toMatchObject({ bytes: bytes.length, sha256: sha256(bytes) })
    if (!file.isGzipped) continue
    // Past the header, this reads the first member alone, as a browser does.
    const gzipped = await buffer(readGzippedSnapshotFile(db, RUN, file.name))
    expect(inflateRawSync(gzipped.subarray(10))).toEqual(bytes)
  }
})

it('leaves no partial file when an export fails', async () => {
  const out = await temporaryFolder()
  await mkdir(join(out, 'manifest.json'))
  await expect(exportTo(out)).rejects.toThrow('Could not write')
  expect(await readdir(out)).toEqual(['manifest.json'])
})

it("is chained to the manifest before it, and names the ledger's head", async () => {
  const { ledger_head: head } = (await db.ledgerHead.findUniqueOrThrow({ where: { runId: RUN } })).envelope
  expect((await findManifest(db, RUN)).snapshot).toMatchObject({
    previous: { run: RUN - 1, sha256: sha256(await buffer(readSnapshotFile(db, RUN - 1, 'manifest.json'))) },
    ledger: { run: RUN, seq: head.seq, entryHash: head.entry_hash },
  })
  expect((await findManifest(db, 1)).snapshot.previous).toBeNull()
})

it('still verifies when a ruling is reversed between rating and publishing', async () => {
  const run = await openNight(world, nightOf(RUN))
  await sweepNight(world, run)
  await probe(world.context(), run, 0)
  await rateBatch(db, run)
  for (const { id } of await db.case.findMany()) await reverse(db, id)
  await publishRun(db, run, world.config)

  // Over the last export, whose payments this run did not read.
  await exportTo(folder)
  expect(await runVerify(folder)).toMatchObject({ code: 0, text: expect.stringContaining('and 1 part are') })
  await rm(join(folder, 'probes.ndjson'))
  expect(await runVerify(folder)).toMatchObject({ code: 0, text: expect.stringContaining('which is absent') })
})
