import { afterAll, expect, it } from 'vitest'
import { readJsonBody } from '@/lib/api/requests'
import { listenOnLoopback } from '@/sandbox/hosting/loopback'
import { answerDirectly } from './direct.mjs'

const PASSED_ON = 418
const routes = {
  '/things/[id]': {
    GET: async ({ url, headers }, { params }) =>
      Response.json(
        { ...(await params), query: new URL(url).search },
        { headers: { etag: headers.get('tag') } },
      ),
    POST: (request) =>
      readJsonBody(request).then(Response.json, ({ status }) => new Response(null, { status })),
  },
}
const server = await listenOnLoopback((request, response) => {
  if (!answerDirectly(routes, '/things/[id]', request, response)) response.writeHead(PASSED_ON).end()
})
afterAll(() => server.close())

const ask = (path, init) => fetch(`http://127.0.0.1:${server.port}${path}`, init)
const post = (body) =>
  ask('/things/1', {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json' },
  })

it('gives a route its parameters, query and headers', async () => {
  const response = await ask('/things/host.test~a%3Ab?limit=1', { headers: { tag: '"1"' } })
  expect(await response.json()).toEqual({ id: 'host.test~a:b', query: '?limit=1' })
  expect(response.headers.get('etag')).toBe('"1"')
})

it('sends a refusal of a body that was not read to its end, and goes on', async () => {
  expect((await post({ text: 'a'.repeat(1_000_000) })).status).toBe(413)
  expect(await (await post({ text: 'a' })).json()).toEqual({ text: 'a' })
})

it.each([
  ['br, gzip;q=0.5', 'gzip'],
  ['gzip;q=0', null],
  ['identity', null],
])('given Accept-Encoding: %s, sends a long answer as %s', async (accepted, encoding) => {
  const response = await ask(`/things/${'a'.repeat(2000)}`, { headers: { 'accept-encoding': accepted } })
  expect(response.headers.get('content-encoding')).toBe(encoding)
  expect((await response.json()).id).toHaveLength(2000)
})

it('leaves other methods and odd spellings to Next.js', async () => {
  expect((await ask('/things/1', { method: 'HEAD' })).status).toBe(PASSED_ON)
  expect((await ask('/things//1')).status).toBe(PASSED_ON)
})
