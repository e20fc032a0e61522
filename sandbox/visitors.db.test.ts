import { ed25519 } from '@noble/curves/ed25519'
import { Connection, PublicKey } from '@solana/web3.js'
import { decodePaymentRequiredHeader, HTTPFacilitatorClient } from '@x402/core/http'
import { ExactEvmScheme } from '@x402/evm/exact/client'
import bs58 from 'bs58'
import dns from 'dns-packet'
import { createPublicClient, createWalletClient, custom, http, parseAbiItem, toBytes, toHex } from 'viem'
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { nameOnce } from '@/cli/sandbox-cast'
import { loadReviewers, removeReviewer } from '@/lib/disputes/reviewers'
import { HttpClient } from '@/lib/net/client'
import { temporaryFolder } from '@/test/clean-up'
import { Site } from '@/test/database-site'
import { BASE, USDC, usdcAbi } from './chain/contracts'
import { loopbackFetch } from './hosting/loopback'
import { evmAddress, solanaAddress } from './keys'
import { MAX_TOKENS } from './publishing/board'
import { startSandbox } from './server'
import { NETWORKS } from './x402/networks'

const dataDir = await temporaryFolder()
const sandbox = await startSandbox(dataDir)
const present = { epoch: new Date().toISOString(), at: null }
sandbox.setClock(present)
afterAll(() => sandbox.close())
const fetch = loopbackFetch(() => sandbox.port)

const { bureau } = await Site.open()
function siteWith(settings) {
  const config = { ...bureau.config, sandboxPort: sandbox.port, ...settings }
  return new Site({ ...bureau, config, http: new HttpClient(config) })
}
const site = siteWith({})

const personasFor = async (service) =>
  (await site.call(`GET /api/sandbox/personas?service=${service}`)).personas

const base = createPublicClient({ transport: http('http://base.rpc.test', { fetchFn: fetch }) })

describe('the test wallet', () => {
  const message = 'I am who I say'
  const signatureOf = async ({ kind, holder }) =>
    (await site.call('POST /api/sandbox/signatures', { body: { kind, holder, message: toHex(message) } }))
      .signature

  it.each([
    ['api.tickerloom.test', 'GET', '/v2/dividends', ['evm', 'solana']],
    ['patentpuffin.test', 'POST', '/patents', ['smart']],
  ])('first offers the wallets that %s quotes, and signs for them', async (host, method, path, kinds) => {
    const quote = (await fetch(`http://${host}${path}`, { method })).headers.get('payment-required')
    const quoted = decodePaymentRequiredHeader(quote).accepts.map(({ payTo }) => payTo)
    const holders = (await personasFor(host)).slice(0, kinds.length)
    expect(holders).toMatchObject(kinds.map((kind, index) => ({ kind, address: quoted[index] })))

    for (const holder of holders) {
      const [{ kind, address }, signature] = [holder, await signatureOf(holder)]
      const holds =
        kind === 'solana'
          ? ed25519.verify(toBytes(signature), toBytes(message), bs58.decode(address))
          : await base.verifyMessage({ address, message, signature })
      expect(holds, kind).toBe(true)
    }
  })

  it('offers buyers who have paid the service', async () => {
    const [holder, ...others] = await personasFor('chartchough.test')
    const toBlock = await base.getBlockNumber()
    const transfers = await Promise.all(
      Array.from({ length: Number(toBlock / 100n) + 1 }, (_, page) =>
        base.getLogs({
          address: USDC[BASE],
          event: parseAbiItem('event Transfer(address indexed from, address indexed to, uint256 value)'),
          args: { to: holder.address },
          fromBlock: BigInt(page) * 100n,
          toBlock: BigInt(Math.min(page * 100 + 99, Number(toBlock))),
        }),
      ),
    )
    const buyers = others.filter(({ group }) => group === holder.group).map(({ address }) => address)
    expect(buyers).toHaveLength(3)
    expect(transfers.flat().map(({ args }) => args.from)).toEqual(expect.arrayContaining(buyers))
  })

  it.each(['', 'nobody.test'])(
    'always offers the reviewers that the site names, given "%s"',
    async (service) => {
      const reviewers = (await personasFor(service)).filter(({ group }) => group === 'Reviewers')
      expect(reviewers.map(({ address, label }) => ({ who: address, name: label }))).toEqual(
        sandbox.reviewers,
      )
      expect(reviewers).toHaveLength(2)
    },
  )

  it('refuses a message that is too long', async () => {
    const body = { kind: 'evm', holder: 'stranger', message: toHex('a'.repeat(4097)) }
    const answer = await site.call('POST /api/sandbox/signatures', { body })
    expect(answer).toMatchObject({ status: 422, detail: expect.stringContaining('4096 bytes') })
  })
})

/** Between two simulated nights, and during one. */
const PASTS = [{ holdChains: true }, { at: new Date(Date.now() - 3_600_000).toISOString() }]

function goTo(past) {
  sandbox.setClock({ ...present, ...past })
  onTestFinished(() => sandbox.setClock(present))
}

describe('paying on Base', () => {
  const { id: network, asset, extra } = NETWORKS.base
  const payTo = evmAddress('treasury')
  const terms = { scheme: 'exact', network, asset, extra, payTo, amount: '5000000', maxTimeoutSeconds: 300 }
  const sign = (body) => site.call('POST /api/sandbox/signatures', { body })

  /** The SDK's client takes no fetch of ours, and the sandbox in this process needs the real one. */
  function openFacilitator() {
    const [url, real] = [bureau.config.facilitatorUrl, globalThis.fetch]
    vi.stubGlobal('fetch', (input, init) =>
      (String(input).startsWith(url) && !init.dispatcher ? fetch : real)(input, init),
    )
    onTestFinished(() => vi.unstubAllGlobals())
    return new HTTPFacilitatorClient({ url })
  }

  async function paymentBy({ kind, holder, address }) {
    const request = async ({ params: [, typedData] }) => (await sign({ kind, holder, typedData })).signature
    const { signTypedData } = createWalletClient({ account: address, transport: custom({ request }) })
    const signed = await new ExactEvmScheme({ address, signTypedData }).createPaymentPayload(2, terms)
    return { ...signed, accepted: terms }
  }

  const buyer = async () => (await site.call('GET /api/sandbox/personas?paying=true')).personas[0]

  it('settles what the first persona of an order signs, once, and it is final at once', async () => {
    const [facilitator, persona] = [openFacilitator(), await buyer()]
    expect(persona.label).toBe('A buyer of audits')
    expect((await facilitator.getSupported()).kinds).toContainEqual({
      x402Version: 2,
      scheme: 'exact',
      network,
    })
    const payment = await paymentBy(persona)
    expect(await facilitator.verify(payment, terms)).toMatchObject({ isValid: true, payer: persona.address })
    const outcomes = await Promise.all([1, 2].map(() => facilitator.settle(payment, terms)))
    expect(outcomes.map(({ success }) => success).sort()).toEqual([false, true])
    const read = { address: asset, abi: usdcAbi, functionName: 'balanceOf', args: [payTo] }
    expect(await base.readContract({ ...read, blockTag: 'finalized' })).toBe(5_000_000n)
  })

  it.each([
    ['evm', 'stranger'],
    ['smart', 'patentpuffin.test'],
  ])('takes the payment of the %s wallet of %s once it has drawn on the faucet', async (kind, holder) => {
    const facilitator = openFacilitator()
    const persona = (await personasFor('')).find((one) => one.kind === kind && one.holder === holder)
    const payment = await paymentBy(persona)
    expect(await facilitator.settle(payment, terms)).toMatchObject({ success: false })
    const drawn = await site.call('POST /api/sandbox/faucet', {
      body: { address: persona.address.toLowerCase() },
    })
    expect(Number(drawn.balance)).toBeGreaterThanOrEqual(10_000_000)
    expect(await facilitator.settle(payment, terms)).toMatchObject({ success: true })
  })

  it.each(PASTS)('says why it takes no payment while the clock has %j', async (past) => {
    const [facilitator, payment] = [openFacilitator(), await paymentBy(await buyer())]
    goTo(past)
    const why = expect.stringContaining('simulated nights')
    expect(await facilitator.verify(payment, terms)).toMatchObject({ isValid: false, invalidMessage: why })
    expect(await facilitator.settle(payment, terms)).toMatchObject({ success: false, errorMessage: why })
  })

  it('refuses what is no payment', async () => {
    const facilitator = openFacilitator()
    await expect(facilitator.verify({}, terms)).rejects.toMatchObject({ invalidReason: 'invalid_payload' })
    const empty = { x402Version: 2, accepted: terms, payload: {} }
    expect(await facilitator.settle(empty, terms)).toMatchObject({ success: false })
  })

  it.each([
    ['[', 'EIP-712'],
    ['{"primaryType":"Mail","domain":{"chainId":1}}', 'for Base'],
    ['{"primaryType":"Mail","types":{}}', 'does not fit'],
  ])('refuses to sign %s', async (typedData, cause) => {
    const answer = await sign({ kind: 'evm', holder: 'stranger', typedData })
    expect(answer).toMatchObject({ status: 422, detail: expect.stringContaining(cause) })
  })
})

describe('paying on Solana', () => {
  const [treasury, mint] = [solanaAddress('treasury'), NETWORKS.solana.asset]
  const request = (reference) =>
    `solana:${treasury}?amount=5&spl-token=${mint}&reference=${reference}&memo=An%20audit`
  const pay = (body) => site.call('POST /api/sandbox/solana-payments', { body })
  const nodeOf = ({ port }) =>
    new Connection('http://solana.rpc.test', { commitment: 'finalized', fetch: loopbackFetch(() => port) })

  it('is found by its reference, in whole or in part, here and after a restart', async () => {
    const reference = new PublicKey(solanaAddress('an order'))
    const whole = await pay({ url: request(reference) })
    const part = await pay({ url: request(reference), amount: '2500000' })
    const other = await startSandbox(dataDir)
    onTestFinished(() => other.close())
    other.setClock(present)

    for (const node of [sandbox, other].map(nodeOf)) {
      const found = (await node.getSignaturesForAddress(reference)).map(({ signature }) => signature)
      expect(found).toEqual([part.signature, whole.signature])
      const { transaction, meta } = await node.getParsedTransaction(part.signature)
      expect(transaction.message.accountKeys).toContainEqual(
        expect.objectContaining({ pubkey: reference, signer: false, writable: false }),
      )
      expect(transaction.message.instructions.map(({ parsed }) => parsed)).toMatchObject([
        'An audit',
        {
          type: 'transferChecked',
          info: { mint, signers: [String(reference)], tokenAmount: { amount: '2500000' } },
        },
      ])
      const held = (balances) => balances.find(({ owner }) => owner === treasury).uiTokenAmount.amount
      expect([meta.preTokenBalances, meta.postTokenBalances].map(held)).toEqual(['5000000', '7500000'])
    }
  })

  it.each(PASTS)('is refused while the clock has %j', async (past) => {
    goTo(past)
    const answer = await pay({ url: request(treasury) })
    expect(answer).toMatchObject({ status: 409, detail: expect.stringContaining('simulated nights') })
  })

  it.each([
    ['solana:https://shop.test/pay', 'transfer request'],
    [`solana:${treasury}?amount=5`, 'USDC'],
    [`solana:${treasury}?amount=1e3&spl-token=${mint}`, 'amount'],
    [request('short'), 'reference'],
  ])('refuses %s', async (url, cause) => {
    expect(await pay({ url })).toMatchObject({ status: 422, detail: expect.stringContaining(cause) })
  })
})

describe('publishing', () => {
  const publish = (body) => site.call('PUT /api/sandbox/places', { body })
  const remove = (body) => site.call('DELETE /api/sandbox/places', { body })
  const record = (name, value) => ({ kind: 'dns', name, value })
  const agentFile = (url, token) => ({
    kind: 'file',
    url,
    body: JSON.stringify({ assayVerification: token }),
  })

  async function resolve(name, method) {
    const query = dns.encode({ type: 'query', questions: [{ type: 'TXT', name }] })
    const url = 'http://resolver.dns.test/dns-query'
    const reply = await (method === 'GET'
      ? fetch(`${url}?dns=${query.toString('base64url')}`)
      : fetch(url, { method, headers: { 'content-type': 'application/dns-message' }, body: query }))
    const { rcode, answers } = dns.decode(Buffer.from(await reply.arrayBuffer()))
    return [rcode, ...answers.map(({ data }) => data.join('')).sort()]
  }

  it.each(['GET', 'POST'])("serves each visitor's DNS record by %s, until it is removed", async (method) => {
    const name = `_assay.${method}.test`
    const [first, second] = [record(name, 'first'), record(`${name.toLowerCase()}.`, 'second')]
    for (const place of [first, first, second])
      expect(await publish(place)).toMatchObject({ isPublished: true })
    expect(await resolve(name, method)).toEqual(['NOERROR', 'first', 'second'])

    await remove(first)
    expect(await site.call(`GET /api/sandbox/places?${new URLSearchParams(first)}`)).toMatchObject({
      isPublished: false,
    })
    expect(await resolve(name, method)).toEqual(['NOERROR', 'second'])
    await remove(second)
    expect(await resolve(name, method)).toEqual(['NXDOMAIN'])
  })

  it("serves a tenant's file under its own path only, with every visitor's token", async () => {
    const urlUnder = (path) => `http://shared.hosting.test${path}/.well-known/ai-agent.json`
    const url = urlUnder('/@tinkerbay/json-tools')
    await publish(agentFile(url, 'first'))
    expect(await (await fetch(url)).json()).toEqual({ assayVerification: 'first' })
    await publish(agentFile(url, 'second'))
    expect((await (await fetch(url)).json()).assayVerification.sort()).toEqual(['first', 'second'])
    expect((await fetch(urlUnder(''))).status).toBe(404)
  })

  it('is seen by another sandbox on the same data folder', async () => {
    const url = 'http://raw.github.test/tinkerbay/json-tools/HEAD/assay.txt'
    const other = await startSandbox(dataDir)
    const ask = loopbackFetch(() => other.port)
    expect((await ask(url)).status).toBe(404)
    await publish({ kind: 'file', url, body: 'token\n' })
    expect(await (await ask(url)).text()).toBe('token\n')
    await other.close()
  })

  it.each([
    [record('_assay.example.com', 'token'), 'under .test'],
    [record('_assay.a.test', 'two\nlines'), 'one line'],
    [record('_assay.a.test', 'a'.repeat(256)), '255 characters'],
    [agentFile('http://hashhutch.test/robots.txt', 'token'), 'publishes only'],
    [agentFile('http://hashhutch.test/.well-known/agent-card.json', 'token'), 'publishes only'],
    [agentFile('http://hashhutch.test/.well-known/ai-agent.json', 7), 'assayVerification'],
    [agentFile('not a URL', 'token'), 'under .test'],
    [{ kind: 'mail' }, 'dns or file'],
  ])('refuses %j', async (place, cause) => {
    expect(await publish(place)).toMatchObject({ status: 422, detail: expect.stringContaining(cause) })
  })

  it('refuses a token too many, and keeps the rest', async () => {
    const tokens = Array.from({ length: MAX_TOKENS.atOneAddress }, (_, index) => `token ${index}`)
    for (const token of tokens) await publish(record('_assay.full.test', token))
    expect(await publish(record('_assay.full.test', 'one more'))).toMatchObject({ status: 409 })
    expect(await resolve('_assay.full.test', 'GET')).toEqual(['NOERROR', ...tokens.sort()])
  })
})

it("names its reviewers once, so that the operator's removal holds", async () => {
  const [{ db }, now] = [bureau, bureau.now()]
  const namesAfterStart = async () => {
    await nameOnce(db, sandbox.reviewers, now)
    return (await loadReviewers(db)).map(({ name }) => name)
  }
  expect(await namesAfterStart()).toEqual(['First reviewer', 'Second reviewer'])
  await removeReviewer(db, sandbox.reviewers[0].who, now)
  expect(await namesAfterStart()).toEqual(['Second reviewer'])
})

it('says to try again when the sandbox is not running', async () => {
  const answer = await siteWith({ sandboxPort: null }).call('GET /api/sandbox/personas')
  expect(answer).toMatchObject({ status: 503, code: 'sandbox_unavailable' })
})

it.each([
  'GET personas',
  'POST signatures',
  'GET places',
  'PUT places',
  'DELETE places',
  'POST faucet',
  'POST solana-payments',
  'GET repositories',
  'PUT repositories',
])('in live mode there is no route %s, even for a request that would be refused', async (route) => {
  const headers = { origin: 'https://elsewhere.example' }
  const before = await bureau.db.allowance.count()
  const answer = await siteWith({ mode: 'live' }).call(route.replace(' ', ' /api/sandbox/'), { headers })
  expect(answer).toMatchObject({ status: 404, code: 'not_found' })
  expect(await bureau.db.allowance.count()).toBe(before)
})
