import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, it, onTestFinished, vi } from 'vitest'
import { recordsIn, watchLog } from '@/test/logs'
import { logRequest } from './request-log'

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
