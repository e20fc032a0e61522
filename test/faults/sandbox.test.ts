// The whole product as a newcomer starts it, sandbox and all.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeAll, expect, it, onTestFinished } from 'vitest'
import { Instance } from '@/e2e/assay'
import { freePort } from '../free-port'
import { keepClearOfNightlyRun } from '../time-of-day'
import { childrenOf, stillAlive } from './processes'

beforeAll(() => keepClearOfNightlyRun(3))

it('goes on where it was after kill -9 of it and its database, and stops everything when npm is killed', async () => {
  const instance = new Instance()
  onTestFinished(() => instance.remove())
  const pidFile = join(instance.folder, 'postgres', 'postmaster.pid')
  const postgresPid = () => Number.parseInt(readFileSync(pidFile, 'utf8'), 10)
  const nights = { ASSAY_SANDBOX_NIGHTS: '2' }

  const killed = await instance.start([], nights)
  await killed.printed(/night 1 of/)
  await sleep(700)
  const children = childrenOf(killed.pid)
  for (const pid of [killed.pid, postgresPid()]) process.kill(pid, 'SIGKILL')
  await expect.poll(() => stillAlive(children)).toEqual([])

  const port = await freePort()
  const npm = instance.command(['--port', String(port)], nights, ['npm', 'start', '--'])
  await npm.printed(/night 1 of 1/)
  const { endpoints } = await (await fetch(`http://127.0.0.1:${port}/data.json`)).json()
  expect(endpoints.find(({ url }) => url === 'http://api.tidewatch.test/mcp').outcomes).toBe('uu')
  expect(endpoints.filter(({ reason }) => reason.startsWith('our_'))).toEqual([])
  expect((await instance.command(['ledger', 'audit']).exited).status).toBe(0)

  const pids = [...childrenOf(npm.pid).flatMap((pid) => [pid, ...childrenOf(pid)]), postgresPid()]
  expect(pids.length).toBeGreaterThanOrEqual(4)
  process.kill(npm.pid, 'SIGKILL')
  await expect.poll(() => stillAlive(pids)).toEqual([])
  expect(existsSync(pidFile)).toBe(false)
})
