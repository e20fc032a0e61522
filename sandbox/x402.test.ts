import { decodePaymentRequiredHeader } from '@x402/core/http'
import { PaymentRequiredV1Schema, PaymentRequiredV2Schema } from '@x402/core/schemas'
import { privateKeyToAccount } from 'viem/accounts'
import { describe, expect, it } from 'vitest'
import { visitSandbox } from '@/test/sandbox'
import { SERVICES } from './catalogue'
import { evmPrivateKey } from './keys'
import { paidRoutesOf } from './x402/paid-routes'
import { v2Options } from './x402/terms'

const { fetch, goToNight } = visitSandbox()

const termsIn = (reply) => decodePaymentRequiredHeader(reply.headers.get('payment-required'))
const quoteAt = async (url) => termsIn(await fetch(url)).accepts[0]
const postJson = (url, body) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })

function solidRoutes(version) {
  const services = SERVICES.filter(
    ({ x402, character }) => x402?.version === version && !x402.needsBody && !character,
  )
  return services.flatMap((service) => paidRoutesOf(service).map((route) => ({ service, route })))
}

describe('quotes', () => {
  it('of every solid v2 route decode, and match what a Bazaar lists', async () => {
    goToNight(59)
    const routes = solidRoutes(2)
    expect(routes.length).toBeGreaterThan(50)
    await Promise.all(
      routes.map(async ({ service, route }) => {
        const reply = await fetch(route.url.replace(/:\w+$/, service.input[1]), { method: route.method })
        expect(reply.status, route.url).toBe(402)
        expect(PaymentRequiredV2Schema.parse(termsIn(reply)).accepts).toEqual(v2Options(service, route, 0))
      }),
    )
  })

  it('of every solid v1 route are in the body and fit the v1 schema', async () => {
    const routes = solidRoutes(1)
    expect(routes.length).toBeGreaterThan(10)
    await Promise.all(
      routes.map(async ({ route }) => {
        const reply = await fetch(route.url, { method: route.method })
        expect([reply.status, reply.headers.has('payment-required')]).toEqual([402, false])
        const { accepts } = PaymentRequiredV1Schema.parse(await reply.json())
        expect(accepts[0]).toMatchObject({ network: 'base', maxAmountRequired: String(route.price) })
      }),
    )
  })

  it('can offer a testnet and Solana', async () => {
    const { accepts } = termsIn(await fetch('http://bridgeburr.test/quote'))
    expect(accepts.map((option) => option.network)).toEqual([
      'eip155:8453',
      'eip155:84532',
      'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp',
    ])
    expect(accepts[2].payTo).toMatch(/^[1-9A-HJ-NP-Za-km-z]{43,44}$/)
  })

  it('need the example body at one route', async () => {
    const url = 'http://tabletrowel.test/tables'
    expect((await postJson(url, '{}')).status).toBe(400)
    expect((await postJson(url, '{broken')).status).toBe(400)
    expect((await postJson(url, '{"url":"http://example.test/"}')).status).toBe(402)
  })

  it.each(['GET', 'HEAD'])('are not bypassed by %s on a POST route', async (method) => {
    expect((await fetch('http://ocrorchard.test/ocr', { method })).status).toBe(405)
  })
})

describe('characters', () => {
  it('changes a price', async () => {
    goToNight(20)
    expect((await quoteAt('http://api.frostline.test/v1/gdd')).amount).toBe('6000')
    goToNight(21)
    expect((await quoteAt('http://api.frostline.test/v1/gdd')).amount).toBe('9000')
  })

  it('changes a recipient', async () => {
    const { payTo } = await quoteAt('http://poolpike.test/yields')
    expect(payTo).toBe(privateKeyToAccount(evmPrivateKey('poolpike.test')).address)
    goToNight(31)
    expect((await quoteAt('http://poolpike.test/yields')).payTo).not.toBe(payTo)
  })

  it('takes a new wallet every night', async () => {
    const { payTo } = await quoteAt('http://keykestrel.test/keys')
    goToNight(1)
    expect((await quoteAt('http://keykestrel.test/keys')).payTo).not.toBe(payTo)
  })

  it("borrows another's wallet", async () => {
    goToNight(9)
    const owner = await quoteAt('http://api.tickerloom.test/v2/dividends')
    expect((await quoteAt('http://bullwhisper.test/signal')).payTo).toBe(owner.payTo)
  })

  it('answers one paid route for free', async () => {
    expect((await fetch('http://perpetua-feed.test/funding')).status).toBe(200)
    expect((await fetch('http://perpetua-feed.test/liquidations')).status).toBe(402)
  })
})
