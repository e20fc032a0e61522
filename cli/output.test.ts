import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, it, onTestFinished, vi } from 'vitest'
import { recordsIn, watchLog } from '@/test/logs'
import { childOutput, relayOutput } from './output'
import { logRequest } from './site/request-log'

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

it.each([
  ['info', [404, 500]],
  ['debug', [200, 404, 500]],
])("at %s, logs requests that answer %o, with no query and no order's id", async (level, statuses) => {
  const lines = watchLog('json', level)
  const server = createServer((request, response) => {
    logRequest({ request, response })
    response.writeHead(Number(request.url.slice(-3))).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  for (const status of [200, 404, 500])
    await fetch(`http://127.0.0.1:${server.address().port}/api/v1/orders/abc/payment?status=${status}`)
  const expected = statuses.map((status) => ({
    event: 'request',
    path: '/api/v1/orders/[id]/payment',
    status,
  }))
  await vi.waitFor(() => expect(recordsIn(lines)).toMatchObject(expected))
})
