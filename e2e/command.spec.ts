import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { freePort } from '../test/free-port'
import { Instance } from './assay'

let instance: Instance

test.beforeEach(() => {
  instance = new Instance()
})

test.afterEach(() => instance.remove())

test('an empty site fills by itself, and run and export keep to their streams and exit codes', async ({
  page,
}) => {
  const site = await instance.start(['--no-schedule'])
  await page.goto(site.url)
  await expect(page.getByText('No run has been published yet')).toBeVisible()
  expect((await page.request.get(`${site.url}/data.json`)).status()).toBe(503)
  expect(await instance.command(['export']).exited).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Nothing is published'),
  })

  const at = '2026-03-01T03:30:00.000Z'
  const run = await instance.command(['run', '--at', at]).exited
  expect(run.status).toBe(0)
  await expect(page.locator('tbody tr')).toHaveCount(50)
  expect(run.stdout).toMatch(/bazaar +ok +\d+ listings\n +skipped: .*no_url/)
  expect(run.stderr).toMatch(/ingest .*probe .*rate .*publish/s)
  expect(await instance.command(['run', '--at', at]).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('must follow'),
  })

  const { stdout } = await instance.command(['export']).exited
  expect(JSON.parse(stdout).run).toMatchObject({ asOf: at, mode: 'sandbox', backdated: true })
  await instance.command(['export', '--out', join(instance.folder, 'out')]).exited
  expect(readFileSync(join(instance.folder, 'out', 'data.json'), 'utf8')).toBe(stdout)
  expect(await instance.command(['export', '--live']).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('holds sandbox data'),
  })
})

test('DATABASE_URL selects an outside database, and no embedded one is made', async ({ request }) => {
  const socketFolder = readFileSync(
    join(process.env.E2E_DATA_DIR, 'postgres', 'postmaster.pid'),
    'utf8',
  ).split('\n')[4]
  const { stdout } = await instance.command(['export'], {
    DATABASE_URL: `postgresql://assay@localhost/postgres?host=${socketFolder}`,
  }).exited
  expect(stdout).toBe(await (await request.get('/data.json')).text())
  expect(existsSync(join(instance.folder, 'postgres'))).toBe(false)

  const unreachable = await instance.command(['export'], {
    DATABASE_URL: `postgresql://assay:secret@127.0.0.1:${await freePort()}/x`,
  }).exited
  expect(unreachable).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Could not connect to PostgreSQL'),
  })
  expect(unreachable.stderr).not.toContain('secret')
})

test('bad usage exits with 2 and says what is wrong', async () => {
  const mistakes = [
    [['rate'], {}, /unknown command/],
    [['run', '--at', '1 March'], {}, /ISO 8601/],
    [['run', '--at', '2999-01-01T00:00:00Z'], {}, /in the future/],
    [['start', '--port', 'http'], {}, /PORT must be a whole number/],
    [['run'], { ASSAY_SOURCES: 'bazar' }, /ASSAY_SOURCES must be a comma list/],
  ]
  for (const [args, env, message] of mistakes) {
    expect(await instance.command(args, env).exited).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    })
  }
})

test('a port that is taken is reported, and nothing is left running', async () => {
  const { status, stderr } = await instance.command(['start', '--port', new URL(process.env.E2E_URL).port])
    .exited
  expect([status, stderr]).toEqual([1, expect.stringContaining('Choose another with --port')])
  expect(existsSync(join(instance.folder, 'postgres', 'postmaster.pid'))).toBe(false)
})

test("with a signing key, the site serves Inngest's route and refuses an unsigned call", async ({
  request,
}) => {
  const inngest = {
    INNGEST_SIGNING_KEY: `signkey-test-${'ab'.repeat(32)}`,
    INNGEST_BASE_URL: `http://127.0.0.1:${await freePort()}`,
  }
  const site = await instance.start(['--no-schedule'], inngest)
  const response = await request.post(`${site.url}/api/inngest?fnId=assay-nightly-run&stepId=step`, {
    data: {},
  })
  expect(response.status()).toBe(401)
})
