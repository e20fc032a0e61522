import { createHmac } from 'node:crypto'
import canonicalize from 'canonicalize'
import { expect, it, vi } from 'vitest'
import { createHandler } from '@/inngest/handler'
import { readConfig } from '@/lib/core/config'
import { InngestStub } from '@/test/database-inngest'
import { World } from '@/test/database-world'
import { admitInngestCall } from './inngest'
import { route } from './respond'

const [KEY, OLD_KEY] = ['ab'.repeat(32), 'ef'.repeat(32)]
const RUN = { version: 2, event: { name: 'assay/run.requested', data: {} }, steps: {}, ctx: { run_id: '1' } }
const NIGHTLY = '?fnId=assay-nightly-run&stepId=step'

function signed(body, { key = KEY, ageSeconds = 0 } = {}) {
  const time = Math.round(Date.now() / 1000) - ageSeconds
  const mac = createHmac('sha256', key).update(`${body ? canonicalize(body) : ''}${time}`)
  return { 'x-inngest-signature': `t=${time}&s=${mac.digest('hex')}` }
}

/** The real SDK behind the gate, with the settings of this mode. Nothing but loopback can be reached. */
async function serving(mode, env) {
  const world = await World.create({ ASSAY_URL: 'http://assay.test' })
  const { manifests } = await InngestStub.create(world.context())
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const { usesInngest, inngestKeys, takesUnsignedSync } = readConfig({ ...process.env, ASSAY_MODE: mode })
  Object.assign(world.config, { usesInngest, inngestKeys, takesUnsignedSync })
  const context = world.context()
  const handler = createHandler(context)
  const call = route(async (method, query, body, headers = {}) => {
    const text = typeof body === 'object' ? JSON.stringify(body) : body
    const request = new Request(`http://stranger.test/api/inngest${query}`, { method, body: text, headers })
    return handler[method](await admitInngestCall({ ...context, now: () => new Date() }, request), undefined)
  })
  return { db: world.db, manifests, handler, call }
}

it('in live mode takes only what Inngest has just signed, once, whatever else is set', async () => {
  const mistakes = { INNGEST_DEV: '1', INNGEST_STREAMING: 'true', INNGEST_SIGNING_KEY_FALLBACK: OLD_KEY }
  const { db, manifests, handler, call } = await serving('live', mistakes)
  const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`
  const refused = [
    ['POST', NIGHTLY, RUN],
    ['POST', NIGHTLY, RUN, signed(RUN, { key: 'cd'.repeat(32) })],
    ['POST', NIGHTLY, RUN, signed(RUN, { key: '' })],
    ['POST', NIGHTLY, RUN, signed(RUN, { ageSeconds: 310 })],
    ['POST', NIGHTLY, RUN, signed(RUN, { ageSeconds: -310 })],
    ['POST', NIGHTLY, RUN, signed({ ...RUN, version: 1 })],
    ['POST', NIGHTLY, 'not JSON', signed(RUN)],
    ['POST', NIGHTLY, deep, signed(RUN)],
    ['GET', ''],
    ['PUT', '?probe=trust'],
  ]
  for (const sent of refused) {
    const response = await call(...sent)
    expect([response.status, (await response.json()).code]).toEqual([401, 'not_signed'])
  }
  expect((await handler.GET(new Request('http://assay.test/api/inngest'), undefined)).status).toBe(401)
  expect([await db.run.count(), manifests]).toEqual([0, []])

  // The signature of a harmless call, sent again to a function.
  const headers = signed(RUN)
  expect((await call('POST', '?probe=trust', RUN, headers)).status).toBe(200)
  expect((await call('POST', NIGHTLY, RUN, headers)).status).toBe(409)
  expect(await db.run.count()).toBe(0)

  await (await call('POST', NIGHTLY, RUN, signed(RUN, { key: OLD_KEY }))).text()
  expect(await db.run.count()).toBe(1)
  const ping = { url: 'http://stranger.test/api/inngest' }
  expect((await call('PUT', '', ping, signed(ping))).status).toBe(200)
  expect(manifests).toMatchObject([{ url: 'http://assay.test/api/inngest' }])
})

it('registers nothing that an unsigned sync names, where those are allowed', async () => {
  const { manifests, call } = await serving('live', { INNGEST_ENABLE_UNAUTHED_SYNC: 'true' })
  expect((await call('PUT', '?probe=trust', undefined, { host: 'stranger.test' })).status).toBe(200)
  expect(manifests).toMatchObject([{ url: 'http://assay.test/api/inngest' }])
  expect(JSON.stringify(manifests)).not.toMatch(/stranger|probe=/)
  expect((await call('POST', NIGHTLY, RUN)).status).toBe(401)
})

it("takes a development server's unsigned calls in a sandbox with no key", async () => {
  const { db, call } = await serving('sandbox', { INNGEST_DEV: '1', INNGEST_SIGNING_KEY: undefined })
  expect((await call('POST', NIGHTLY, RUN)).status).toBe(206)
  expect(await db.run.count()).toBe(1)
})
