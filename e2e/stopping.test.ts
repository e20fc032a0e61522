// These need neither a browser nor the site that the other tests share, and so run beside them.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { freePort, Instance } from './assay'

let instance: Instance

beforeEach(() => {
  instance = new Instance()
})

afterEach(() => instance.remove())

const postgresPid = () =>
  Number(readFileSync(join(instance.folder, 'postgres', 'postmaster.pid'), 'utf8').split('\n')[0])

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

test('Ctrl-C in mid-run stops everything, and a start after it or after kill -9 goes on where it was', async () => {
  const nights = { ASSAY_SANDBOX_NIGHTS: '5' }
  const interrupted = await instance.start([], nights)
  await interrupted.printed(/night 1 of/)
  const pids = [...childrenOf(interrupted.pid), postgresPid()]
  expect(stillAlive(pids).length).toBeGreaterThanOrEqual(3)
  expect((await interrupted.interrupt()).status).toBe(0)
  await expect.poll(() => stillAlive(pids)).toEqual([])

  for (const alsoPostgres of [false, true]) {
    const killed = await instance.start([], nights)
    await killed.printed(/night 1 of/)
    await new Promise((resolve) => setTimeout(resolve, 700))
    const children = childrenOf(killed.pid)
    process.kill(killed.pid, 'SIGKILL')
    if (alsoPostgres) process.kill(postgresPid(), 'SIGKILL')
    await expect.poll(() => stillAlive(children)).toEqual([])
  }

  const site = await instance.start([], nights)
  await site.printed(/night (\d) of \1/)
  const { endpoints } = await (await fetch(`${site.url}/data.json`)).json()
  expect(endpoints.find(({ url }) => url === 'http://api.tidewatch.test/mcp').outcomes).toBe('uuuuu')
  expect(endpoints.filter(({ reason }) => reason.startsWith('our_'))).toEqual([])
  expect((await instance.command(['ledger', 'audit']).exited).status).toBe(0)
  await site.interrupt()
  expect(existsSync(join(instance.folder, 'postgres', 'postmaster.pid'))).toBe(false)
})

test('kill -9 of npm alone also stops everything', async () => {
  const args = ['--port', String(await freePort()), '--no-schedule']
  const npm = instance.command(args, {}, ['npm', 'start', '--'])
  await npm.printed(/Assay is serving/)
  const pids = [...childrenOf(npm.pid).flatMap((pid) => [pid, ...childrenOf(pid)]), postgresPid()]
  process.kill(npm.pid, 'SIGKILL')
  await expect.poll(() => stillAlive(pids)).toEqual([])
})
