import { getDomain } from 'tldts'
import { expect, it } from 'vitest'
import { latencyMsOn } from './behaviour/latency'
import { SERVICES } from './catalogue'
import { idOf } from './catalogue/addresses'
import { paidRoutesOf } from './x402/paid-routes'

it('gives each service its own registrable domain under .test, unless it is a tenant or a sister', () => {
  const hasOwnDomain = ({ tenant, character }) => !tenant && character?.kind !== 'sister-host'
  const identities = SERVICES.map((service) =>
    hasOwnDomain(service) ? getDomain(service.host) : idOf(service),
  )
  expect(new Set(identities).size).toBe(SERVICES.length)
  expect(SERVICES.filter((service) => !service.host.endsWith('.test'))).toEqual([])
})

it('refers only to tools, inputs and hosts that exist', () => {
  const sellers = SERVICES.filter((service) => service.x402).map((service) => service.host)
  for (const service of SERVICES) {
    const { character = {}, mcp, x402, input } = service
    const routes = paidRoutesOf(service)
    const mentioned = [
      x402?.manifestOnly,
      mcp?.poisoned?.tool,
      mcp?.hintedReadOnly,
      character.tool,
      ...Object.keys({ ...character.added, ...character.removed }),
    ]
    expect(service.tools.map(([name]) => name)).toEqual(expect.arrayContaining(mentioned.filter(Boolean)))
    expect(routes.length > 0, service.host).toBe(Boolean(x402))
    expect(routes.filter(({ path }) => path.includes(':') && !path.endsWith(`:${input[0]}`))).toEqual([])
    if (character.of) expect(sellers).toContain(character.of)
  }
})

it('leaves a registry to lead to every service that is not meant to be unlisted', () => {
  const hidden = SERVICES.filter(({ mcp, x402, unlisted }) => !unlisted && !mcp && !x402?.bazaars.length)
  expect(hidden).toEqual([])
})

it('keeps latency within bounds on any night, while one service slows', () => {
  const latencies = SERVICES.flatMap((service) =>
    [0, 30, 59, 1000].map((night) => latencyMsOn(service, night)),
  )
  expect(latencies.filter((ms) => ms < 15 || ms > 450)).toEqual([])
  const slowing = SERVICES.find((service) => service.character?.kind === 'slowing')
  expect(latencyMsOn(slowing, 59)).toBeGreaterThan(2 * latencyMsOn(slowing, 0))
})
