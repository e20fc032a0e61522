import { chmod, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { openConnection } from '../client'
import { prepareDatabase } from '../migrate'
import { packagedFolder } from './binaries'
import { ensureCluster } from './cluster'
import { useEmbeddedServer } from './server'

async function dataFolder(mode = 0o711) {
  const folder = await mkdtemp(join(tmpdir(), 'assay embedded '))
  await chmod(folder, mode)
  onTestFinished(async () => {
    await rm(await realpath(join(folder, 'postgres')), { recursive: true })
    await rm(folder, { recursive: true })
  })
  return folder
}

async function ask(url, sql) {
  const connection = await openConnection(url)
  return (await connection.query(sql).finally(() => connection.end())).rows[0]
}

it('is shared by two starters at once, and stopped by the last to leave', async () => {
  const folder = await dataFolder()
  const [first, second] = await Promise.all([useEmbeddedServer(folder), useEmbeddedServer(folder)])
  expect(second.url).toBe(first.url)
  await first.release()
  expect(await ask(second.url, 'SHOW listen_addresses')).toEqual({ listen_addresses: '' })
  await second.release()
  await expect(openConnection(second.url)).rejects.toThrow('Could not connect')
})

it("works with npm's binaries, under a folder closed to others, and keeps its data", async () => {
  const folder = await dataFolder(0o700)
  const first = await useEmbeddedServer(folder, await packagedFolder())
  await prepareDatabase(first.url, 'live').finally(first.release)
  const again = await useEmbeddedServer(folder)
  const found = await ask(
    again.url,
    "SELECT mode, current_setting('server_version') AS version FROM instance",
  ).finally(again.release)
  expect(found).toEqual({ mode: 'live', version: expect.stringMatching(/^18\./) })
})

it('says which PostgreSQL it needs for data that another version made, and leaves the data alone', async () => {
  const folder = await dataFolder()
  const version = join((await ensureCluster(folder)).folder, 'PG_VERSION')
  await writeFile(version, '99\n')
  await expect(useEmbeddedServer(folder)).rejects.toThrow(
    'PostgreSQL 99, which made this data folder, was not found',
  )
  expect(await readFile(version, 'utf8')).toBe('99\n')
})
