import { ed25519 } from '@noble/curves/ed25519'
import { decodePaymentRequiredHeader } from '@x402/core/http'
import bs58 from 'bs58'
import dns from 'dns-packet'
import { createPublicClient, http, parseAbiItem, toBytes, toHex } from 'viem'
import { afterAll, describe, expect, it } from 'vitest'
import { nameOnce } from '@/cli/sandbox-bureau'
import { loadReviewers, removeReviewer } from '@/lib/disputes/reviewers'
import { HttpClient } from '@/lib/net/client'
import { Site } from '@/test/database-site'
import { temporaryFolder } from '@/test/database-world'
import { BASE, USDC } from './chain/contracts'
import { loopbackFetch } from './hosting/loopback'
import { MAX_TOKENS } from './publishing/board'
import { startSandbox } from './server'

const dataDir = await temporaryFolder()
const sandbox = await startSandbox(dataDir)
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

describe('the test wallet', () => {
  const base = createPublicClient({ transport: http('http://base.rpc.test', { fetchFn: fetch }) })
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

it.each(['GET personas', 'POST signatures', 'GET places', 'PUT places', 'DELETE places'])(
  'in live mode there is no route %s, even for a request that would be refused',
  async (route) => {
    const headers = { origin: 'https://elsewhere.example' }
    const before = await bureau.db.allowance.count()
    const answer = await siteWith({ mode: 'live' }).call(route.replace(' ', ' /api/sandbox/'), { headers })
    expect(answer).toMatchObject({ status: 404, code: 'not_found' })
    expect(await bureau.db.allowance.count()).toBe(before)
  },
)
