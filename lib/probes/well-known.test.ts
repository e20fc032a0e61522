import { expect, it } from 'vitest'
import { hangUp, serve } from '@/test/loopback'
import { outboundTo } from '@/test/probing'
import { advertisedAgent, advertisedRoutes } from './well-known'

async function advertised(script) {
  const outbound = outboundTo((await serve(script)).port)
  const origin = new URL('http://svc.test')
  const found = [await advertisedAgent(outbound, origin), await advertisedRoutes(outbound, origin)]
  return found.map((listings) => listings?.map(({ key }) => key) ?? null)
}
const everywhere = (answer) => (request) => (request.path === '/robots.txt' ? undefined : answer)

it('lists the agent by its origin, and the routes in the manifest', async () => {
  const answers = {
    '/.well-known/agent.json': { body: { name: 'Ferries', url: 'http://svc.test/a2a', skills: [] } },
    '/.well-known/x402': { body: { version: 1, resources: ['http://svc.test/paid'] } },
  }
  expect(await advertised(({ path }) => answers[path])).toEqual([
    ['a2a http://svc.test/'],
    ['x402 http://svc.test/paid'],
  ])
})

it.each([{ status: 404 }, { headers: { 'content-type': 'text/html' }, body: '<p>Hi' }])(
  'takes %j for an absence',
  async (answer) => {
    expect(await advertised(everywhere(answer))).toEqual([[], []])
  },
)

it.each([{ status: 500 }, { status: 429 }, { status: 401 }, hangUp])(
  'cannot tell after a failure (%#)',
  async (answer) => {
    expect(await advertised(everywhere(answer))).toEqual([null, null])
  },
)

it('cannot tell what robots.txt forbids it to read', async () => {
  expect(await advertised(() => ({ body: 'User-agent: *\nDisallow: /' }))).toEqual([null, null])
})
