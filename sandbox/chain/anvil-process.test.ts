import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, it } from 'vitest'
import { spawnAnvil } from './anvil-process'

it('ends when its parent is killed with -9', async () => {
  const module = new URL('./anvil-process.ts', import.meta.url)
  const script = `import('${module}').then((m) => m.spawnAnvil([])).then(({ url }) => console.log(url))`
  const parent = spawn(process.execPath, ['--import', 'tsx', '-e', script])
  const url = String((await once(parent.stdout, 'data'))[0]).trim()
  const answers = () => fetch(url).then(Boolean, () => false)
  expect(await answers()).toBe(true)
  parent.kill('SIGKILL')
  await expect.poll(answers, { timeout: 10_000 }).toBe(false)
})

it('says why it did not start', async () => {
  await expect(spawnAnvil(['--no-such-flag'])).rejects.toThrow(/did not start.*--no-such-flag/s)
})
