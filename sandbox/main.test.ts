import { fork } from 'node:child_process'
import { once } from 'node:events'
import { expect, it, onTestFinished } from 'vitest'
import { addDays } from '@/lib/core/time'
import { loopbackFetch } from './hosting/loopback'

it('reports its port, takes the clock, outlives SIGINT and exits on disconnect', async () => {
  const child = fork(new URL('./main.ts', import.meta.url), { execArgv: ['--import', 'tsx'] })
  onTestFinished(() => void child.kill())
  const [{ port }] = await once(child, 'message')

  child.kill('SIGINT')
  child.send({ epoch: addDays(new Date(), -53).toISOString(), at: null })
  expect(await once(child, 'message')).toContainEqual({ clockSet: true })
  expect((await loopbackFetch(() => port)('http://windlark.test/wind')).status).toBe(402)

  child.disconnect()
  expect(await once(child, 'exit')).toEqual([0, null])
})
