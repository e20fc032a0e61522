import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { assay, freePort, newDataFolder } from './assay'

let folder: string
let started = []

test.beforeEach(() => {
  folder = newDataFolder()
})

test.afterEach(async () => {
  for (const command of started) await command.interrupt()
  started = []
  rmSync(folder, { recursive: true })
})

const command = (args, env) => assay(args, { ASSAY_DATA_DIR: folder, ASSAY_SANDBOX_NIGHTS: '3', ...env })

async function start(args = [], env = {}) {
  const port = await freePort()
  const site = command(['start', '--port', String(port), ...args], env)
  started.push(site)
  await site.printed(/Assay is serving/)
  return { ...site, url: `http://127.0.0.1:${port}` }
}

const postgresPid = () =>
  Number(readFileSync(join(folder, 'postgres', 'postmaster.pid'), 'utf8').split('\n')[0])

/** Each as its id and its parent's. A slim machine has no `ps`. */
function livingProcesses() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, state, parent] = /\) (\S) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))
      return state === 'Z' ? [] : [[pid, parent]]
    } catch {
      // It is no process, or has just ended.
      return []
    }
  })
}
const childrenOf = (parent) =>
  livingProcesses()
    .filter(([, ppid]) => Number(ppid) === parent)
    .map(([pid]) => Number(pid))
const stillAlive = (pids) =>
  livingProcesses()
    .map(([pid]) => Number(pid))
    .filter((pid) => pids.includes(pid))

test('Ctrl-C in mid-run stops everything, and a start after it or after kill -9 goes on where it was', async ({
  request,
}) => {
  test.slow()
  const nights = { ASSAY_SANDBOX_NIGHTS: '5' }
  const interrupted = await start([], nights)
  await interrupted.printed(/night 1 of/)
  const pids = [...childrenOf(interrupted.pid), postgresPid()]
  expect(stillAlive(pids).length).toBeGreaterThanOrEqual(3)
  expect((await interrupted.interrupt()).status).toBe(0)
  await expect.poll(() => stillAlive(pids)).toEqual([])

  for (const alsoPostgres of [false, true]) {
    const killed = await start([], nights)
    await killed.printed(/night 1 of/)
    await new Promise((resolve) => setTimeout(resolve, 700))
    const children = childrenOf(killed.pid)
    process.kill(killed.pid, 'SIGKILL')
    if (alsoPostgres) process.kill(postgresPid(), 'SIGKILL')
    await expect.poll(() => stillAlive(children)).toEqual([])
  }

  const site = await start([], nights)
  await site.printed(/night (\d) of \1/)
  const { endpoints } = await (await request.get(`${site.url}/data.json`)).json()
  expect(endpoints.find(({ url }) => url === 'http://api.tidewatch.test/mcp').outcomes).toBe('uuuuu')
  expect(endpoints.filter(({ reason }) => reason.startsWith('our_'))).toEqual([])
  expect((await command(['ledger', 'audit']).exited).status).toBe(0)
  await site.interrupt()
  expect(existsSync(join(folder, 'postgres', 'postmaster.pid'))).toBe(false)
})

test('kill -9 of npm alone also stops everything', async () => {
  const args = ['--port', String(await freePort()), '--no-schedule']
  const npm = assay(args, { ASSAY_DATA_DIR: folder }, ['npm', 'start', '--'])
  started.push(npm)
  await npm.printed(/Assay is serving/)
  const pids = [...childrenOf(npm.pid).flatMap((pid) => [pid, ...childrenOf(pid)]), postgresPid()]
  process.kill(npm.pid, 'SIGKILL')
  await expect.poll(() => stillAlive(pids)).toEqual([])
})

test('an empty site fills by itself, and run and export keep to their streams and exit codes', async ({
  page,
}) => {
  const site = await start(['--no-schedule'])
  await page.goto(site.url)
  await expect(page.getByText('No run has been published yet')).toBeVisible()
  expect((await page.request.get(`${site.url}/data.json`)).status()).toBe(503)
  expect(await command(['export']).exited).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Nothing is published'),
  })

  const at = '2026-03-01T03:30:00.000Z'
  const run = await command(['run', '--at', at]).exited
  expect(run.status).toBe(0)
  await expect(page.locator('tbody tr')).toHaveCount(50)
  expect(run.stdout).toMatch(/bazaar +ok +\d+ listings\n +skipped: .*no_url/)
  expect(run.stderr).toMatch(/ingest .*probe .*rate .*publish/s)
  expect(await command(['run', '--at', at]).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('must follow'),
  })

  const { stdout } = await command(['export']).exited
  expect(JSON.parse(stdout).run).toMatchObject({ asOf: at, mode: 'sandbox', backdated: true })
  await command(['export', '--out', join(folder, 'out')]).exited
  expect(readFileSync(join(folder, 'out', 'data.json'), 'utf8')).toBe(stdout)
  expect(await command(['export', '--live']).exited).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('holds sandbox data'),
  })
})

test('DATABASE_URL selects an outside database, and no embedded one is made', async ({ request }) => {
  const socketFolder = readFileSync(
    join(process.env.E2E_DATA_DIR, 'postgres', 'postmaster.pid'),
    'utf8',
  ).split('\n')[4]
  const { stdout } = await command(['export'], {
    DATABASE_URL: `postgresql://assay@localhost/postgres?host=${socketFolder}`,
  }).exited
  expect(stdout).toBe(await (await request.get('/data.json')).text())
  expect(existsSync(join(folder, 'postgres'))).toBe(false)

  const unreachable = await command(['export'], {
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
    expect(await command(args, env).exited).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    })
  }
})

test('a port that is taken is reported, and nothing is left running', async () => {
  const { status, stderr } = await command(['start', '--port', new URL(process.env.E2E_URL).port]).exited
  expect([status, stderr]).toEqual([1, expect.stringContaining('Choose another with --port')])
  expect(existsSync(join(folder, 'postgres', 'postmaster.pid'))).toBe(false)
})

test("with a signing key, the site serves Inngest's route and refuses an unsigned call", async ({
  request,
}) => {
  const inngest = {
    INNGEST_SIGNING_KEY: `signkey-test-${'ab'.repeat(32)}`,
    INNGEST_BASE_URL: `http://127.0.0.1:${await freePort()}`,
  }
  const site = await start(['--no-schedule'], inngest)
  const response = await request.post(`${site.url}/api/inngest?fnId=assay-nightly-run&stepId=step`, {
    data: {},
  })
  expect(response.status()).toBe(401)
})
