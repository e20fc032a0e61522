import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { uniqueBy } from '@/lib/core/collections'
import { readListedTerms } from '@/lib/protocols/x402/bazaar-item'
import { SERVICES } from '@/sandbox/catalogue'
import { basePathOf, mcpPathOf, originOf } from '@/sandbox/catalogue/addresses'
import { type Sandbox, startSandbox } from '@/sandbox/server'
import { outboundTo } from '@/test/probing'
import { probe } from './probe'

let sandbox: Sandbox
beforeAll(async () => {
  sandbox = await startSandbox()
})
afterAll(() => sandbox.close())

const probeAt = (protocol, url, listings = []) =>
  probe(outboundTo(sandbox.port), { protocol, url: new URL(url), listings })

async function listingOf({ host }, offset = 0) {
  const url = new URL(`http://north.bazaar.test/discovery/resources?offset=${offset}`)
  const { items } = JSON.parse(await (await outboundTo(sandbox.port).http.send({ url })).text(1024 * 1024))
  expect(items).not.toEqual([])
  const item = items.find(({ resource }) => new URL(resource).host === host)
  return item ?? listingOf({ host }, offset + items.length)
}

/** One working service of each kind, with the kind's name. */
function oneOfEach(kindOf) {
  const solid = SERVICES.filter((service) => !service.character && !service.launchesOn && kindOf(service))
  return uniqueBy(solid, kindOf).map((service) => [kindOf(service), service])
}

describe('a server built on the official SDK is confirmed', () => {
  it.each(oneOfEach(({ mcp }) => mcp?.style))('over MCP, %s', async (style, service) => {
    const { reason, warnings, observation } = await probeAt('mcp', originOf(service) + mcpPathOf(service))
    expect([reason, warnings]).toEqual(['ok', []])
    expect(observation.tools.map(({ name }) => name)).toEqual(service.tools.map(([name]) => name))
    expect(observation.transport).toBe(style === 'http-sse' ? 'sse' : 'streamable-http')
    expect(observation.protocolVersion === '2026-07-28').toBe(style === 'modern' || style === 'dual')
  })

  const a2aKind = ({ a2a }) =>
    a2a && [a2a.version, a2a.rest && 'REST', a2a.signature].filter(Boolean).join(' ')

  it.each(oneOfEach(a2aKind))('over A2A %s', async (_, service) => {
    const { version, signature } = service.a2a
    expect(await probeAt('a2a', originOf(service) + basePathOf(service))).toMatchObject({
      reason: 'ok',
      observation: {
        protocolVersion: version,
        skillCount: service.tools.length,
        signature:
          { 'own-key': 'valid', 'strangers-key': 'valid', 'edited-after-signing': 'invalid' }[signature] ??
          'none',
        signedByDomain: signature === 'own-key',
      },
    })
  })

  const x402Kind = ({ x402 }) =>
    x402?.bazaars.includes('north') && `version ${x402.version}${x402.needsBody ? ', needing a body' : ''}`

  it.each(oneOfEach(x402Kind))('over x402 %s', async (_, service) => {
    const item = await listingOf(service)
    expect(await probeAt('x402', item.resource, [readListedTerms(item).terms])).toMatchObject({
      reason: 'ok',
      observation: { x402Version: service.x402.version, priceDrift: false, payToChanged: false },
    })
  })
})
