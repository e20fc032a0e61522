import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, it } from 'vitest'
import { recordsIn, watchLog } from '@/test/logs'
import { childOutput, relayOutput } from './output'

it("passes on a child's records, and makes records of all else that it prints", async () => {
  const lines = watchLog('json')
  const record = JSON.stringify({ time: 'then', level: 'info', message: 'mine' })
  const script = `console.error(${JSON.stringify(record)}); process.stdout.write('\\x1b[1mno end of line'); throw new Error('postgres://a:secret@db')`
  const child = spawn(process.execPath, ['-'], { stdio: ['pipe', ...childOutput()] })
  relayOutput(child, 'site')
  child.stdin.end(script)
  await once(child, 'close')
  expect(lines).toContain(record)
  expect(recordsIn(lines)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ level: 'info', child: 'site', message: 'no end of line' }),
      expect.objectContaining({
        level: 'warn',
        message: expect.stringContaining('Error: postgres://[hidden]@db'),
      }),
    ]),
  )
  expect(lines.join()).not.toContain('secret')
})
