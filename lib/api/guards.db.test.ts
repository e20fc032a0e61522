import { fork } from 'node:child_process'
import { once } from 'node:events'
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest'
import { HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { MAX_FORM_BYTES } from '@/lib/policy/fields'
import { AP2 } from '@/lib/protocols/ap2/policy'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { addressOf, rpcError } from '@/test/base-node'
import { cleanUpLater } from '@/test/clean-up'
import {
  type Attempts,
  CROSS_SITE,
  GuardedSite,
  outcomeOf,
  RATE_LIMIT,
  type Sent,
  SHOP,
  SMART_BUYER,
  SMART_SELLER,
  SMART_SHOP,
} from '@/test/database-guards'
import { ROUTES } from '@/test/database-site'
import { answerChallenge } from '@/test/database-wallets'
import { signedReview, WRITES } from '@/test/database-writes'
import { WRITES_PER_HOUR } from './accounts/route'
import { COSTS } from './bureau/route'
import { MAX_INNGEST_BYTES } from './inngest'
import { MAX_BODY_BYTES } from './requests'

// The real SDK would call Inngest if a PUT got through. This one says what it was handed.
afterAll(() => vi.doUnmock('@/inngest/handler'))
vi.mock('@/inngest/handler', () => {
  const echo = async (request) =>
    Response.json({
      url: request.url,
      signed: request.headers.get('x-inngest-signature'),
      text: await request.text(),
    })
  return { createHandler: () => ({ POST: echo, PUT: echo }) }
})

const NO_SUCH_ROUTE = 'It answers 404, and reads nothing.'
const ONLY_READS = 'It is a read, whose question is too long for a URL.'

/** What a stranger may call, and why. */
const OPEN_BY_DESIGN = {
  'POST /api/v1/challenges': 'Signing in starts here, and a challenge grants nothing until it is signed.',
  'POST /api/v1/claims': 'It is how someone with no wallet gets an account. A claim is nothing until proven.',
  'DELETE /api/v1/sessions/current': 'It ends only the session that it is sent with.',
  'POST /api/v1/accounts': 'It is how a buyer with no wallet gets an account, which holds no proof.',
  'POST /api/v1/submissions': 'Anyone may list a URL.',
  'POST /api/v1/orders': 'Anyone may commission an audit, and an order is nothing until it is paid.',
  'POST /api/v1/orders/[id]/payment': "Anyone may pay an order. The payer's signature and the chain decide.",
  'POST /api/sandbox/faucet': "The sandbox's money is everyone's. Live mode has no such route.",
  'POST /api/sandbox/solana-payments': "The sandbox's wallet is everyone's. Live mode has no such route.",
  'PUT /api/sandbox/repositories': "The sandbox's repositories are everyone's. Live mode has no such route.",
  'POST /api/sandbox/signatures': "The sandbox's wallet is everyone's. Live mode has no such route.",
  'PUT /api/sandbox/places': "The sandbox's hosts are everyone's. Live mode has no such route.",
  'DELETE /api/sandbox/places': "The sandbox's hosts are everyone's. Live mode has no such route.",
  'POST /api/inngest': "Inngest's SDK checks Inngest's signature.",
  'PUT /api/inngest': "It only tells Inngest this site's own address.",
  'POST /api/v1/check': ONLY_READS,
  'POST /api/[...path]': NO_SUCH_ROUTE,
  'PUT /api/[...path]': NO_SUCH_ROUTE,
  'PATCH /api/[...path]': NO_SUCH_ROUTE,
  'DELETE /api/[...path]': NO_SUCH_ROUTE,
}

const KNOWN = [...new Set([...WRITES.map(({ route }) => route), ...Object.keys(OPEN_BY_DESIGN)])]
const SERVED = KNOWN.filter((route) => ![NO_SUCH_ROUTE, ONLY_READS].includes(OPEN_BY_DESIGN[route]))
const SANDBOX = SERVED.filter((route) => route.includes('/sandbox/'))
const CHUNK_BYTES = 16 * 1024

let guarded: GuardedSite
let secondSite: Promise<ReturnType<typeof fork>>

beforeAll(async () => {
  const child = fork('test/second-site.ts', { execArgv: ['--import', 'tsx'] })
  cleanUpLater(async () => void child.kill())
  secondSite = once(child, 'message').then(() => child)
  guarded = await GuardedSite.open(20)
})

async function expectRefused(route: string, rightful: Sent, attempts: Attempts) {
  const [answers, changes] = await guarded.watch(async () => {
    const found = []
    for (const [who, [differs]] of Object.entries(attempts))
      found.push([who, outcomeOf(await guarded.send(route, { ...rightful, ...differs }))])
    return Object.fromEntries(found)
  })
  expect(answers).toEqual(Object.fromEntries(Object.entries(attempts).map(([who, [, due]]) => [who, due])))
  expect(changes).toEqual({})
}

function mostBytesOf(route: string): number {
  if (route.endsWith('/inngest')) return MAX_INNGEST_BYTES
  if (route === 'POST /api/v1/submissions') return MAX_BODY_BYTES
  if (route.endsWith('/ap2/receipts')) return AP2.bodyBytes
  if (route.endsWith('/evidence')) return LIMITS.batchBytes
  return /\/bureau\/|\/excerpt$/.test(route) ? LIMITS.bodyBytes : MAX_FORM_BYTES
}

/** A refusal is quick if it comes without the rest of the body being read. */
async function expectSizeLimit(route: string, rightful: Sent = {}) {
  const most = mostBytesOf(route)
  let read = 0
  const pull = (stream) => {
    read += CHUNK_BYTES
    stream.enqueue(Buffer.alloc(CHUNK_BYTES, ' '))
    if (read > 2 * most) stream.close()
  }
  const body = new ReadableStream({ pull }, { highWaterMark: 0 })
  await expectRefused(route, rightful, { 'a body past the limit': [{ body }, '413 too_large'] })
  expect(read).toBeLessThanOrEqual(most + CHUNK_BYTES)
}

function useInngest() {
  const { config } = guarded.site.bureau
  config.usesInngest = true
  onTestFinished(() => void Object.assign(config, { usesInngest: false }))
}

it('every route that writes is in the table, or is open by design', async () => {
  const exported = await Promise.all(
    [...ROUTES].map(async ([path, load]) =>
      Object.keys(await load())
        .filter((name) => /^[A-Z]+$/.test(name) && !['GET', 'HEAD', 'OPTIONS'].includes(name))
        .map((method) => `${method} ${path}`),
    ),
  )
  expect(exported.flat().sort()).toEqual(KNOWN.toSorted())
})

describe('a writing route refuses all but its rightful caller, whose double submit gives one result', () => {
  it.each(WRITES.map((write) => [write.of ? `${write.route}, of ${write.of}` : write.route, write]))(
    '%s',
    async (_, { route, prepare, twice, changes, replayed }) => {
      const { rightful, refused, racer } = await prepare(guarded)
      await expectRefused(route, rightful, refused)
      if (rightful.body) await expectSizeLimit(route, rightful)

      const [answers, changed] = await guarded.watch(() =>
        Promise.all([rightful, { ...rightful, ...racer }].map((sent) => guarded.send(route, sent))),
      )
      const due = twice.map((outcome) =>
        outcome instanceof RegExp ? expect.stringMatching(outcome) : outcome,
      )
      expect(answers.map(outcomeOf).sort()).toEqual(due)
      expect(changed).toEqual(changes)

      if (replayed) await expectRefused(route, rightful, { 'the same again': [{}, replayed] })
    },
  )
})

describe('a route that is open by design', () => {
  it.each(['POST /api/v1/challenges', 'POST /api/v1/orders', ...SANDBOX])(
    '%s refuses other sites and large bodies',
    async (route) => {
      await expectRefused(route, { body: {} }, CROSS_SITE)
      await expectSizeLimit(route)
    },
  )

  it('POST /api/v1/orders/[id]/payment, which reads no body, refuses other sites', () =>
    expectRefused('POST /api/v1/orders/[id]/payment', {}, CROSS_SITE))

  it('POST /api/v1/accounts, which reads no body, refuses other sites', () =>
    expectRefused('POST /api/v1/accounts', {}, CROSS_SITE))

  it.each(['POST /api/inngest', 'PUT /api/inngest'])(
    '%s refuses large bodies, and passes on others as they were signed',
    async (route) => {
      useInngest()
      await expectSizeLimit(route)
      const sent = { body: ' {"é": 1}', headers: { 'x-inngest-signature': 'signature' } }
      expect(await guarded.send(`${route}?stepId=step`, sent)).toMatchObject({
        url: expect.stringMatching(/\?stepId=step$/),
        signed: 'signature',
        text: sent.body,
      })
    },
  )
})

describe('an outage of the chain reads as "try again", and the same request works afterwards', () => {
  const smartWallet = (address) => ({ address, sign: async () => '0x1234' })
  const answering = async (address, asked = {}, as = null) => ({
    as,
    body: await answerChallenge(guarded.site, smartWallet(address), asked, as),
  })
  const OUTAGES = [
    { status: 502 },
    rpcError(-32000, 'the method is not allowed'),
    { json: { jsonrpc: '2.0', id: 1, result: null } },
    { json: { jsonrpc: '2.0', id: 1, result: '0x' } },
  ]

  it.each([
    ['POST /api/v1/sessions', () => answering(addressOf('smart newcomer'))],
    [
      'POST /api/v1/account/wallets',
      async () => answering(addressOf('smart linked'), { purpose: 'link' }, await guarded.site.user()),
    ],
    ['POST /api/v1/claims/wallet', () => answering(SMART_SELLER, { purpose: 'claim', service: SMART_SHOP })],
    [
      'POST /api/v1/services/[id]/reviews',
      async () => ({
        as: await guarded.site.user(SMART_BUYER),
        params: { id: SHOP },
        body: await signedReview(guarded, smartWallet(SMART_BUYER)),
      }),
    ],
  ])('%s', async (route, prepare) => {
    onTestFinished(() => guarded.answerSignatureChecks())
    const sent = await prepare()
    await expectRefused(route, sent, { 'a signature that the chain refuses': [{}, '401 bad_signature'] })
    for (const outage of OUTAGES) {
      guarded.answerSignatureChecks(outage)
      const [answer, changes] = await guarded.watch(() => guarded.send(route, sent))
      expect([outcomeOf(answer), changes]).toEqual(['503 chain_unavailable', {}])
      expect(answer.detail).toContain('try again')
    }
    guarded.answerSignatureChecks({ json: { jsonrpc: '2.0', id: 1, result: '0x01' } })
    expect(outcomeOf(await guarded.send(route, sent))).toBe('201')
  })

  it("and a smart wallet's claim that is checked meanwhile stands", async () => {
    onTestFinished(() => guarded.answerSignatureChecks())
    guarded.answerSignatureChecks({ json: { jsonrpc: '2.0', id: 1, result: '0x01' } })
    const claim = await answering(SMART_SELLER, { purpose: 'claim', service: SMART_SHOP })
    const { proof, session } = await guarded.must('POST /api/v1/claims/wallet', claim)
    guarded.answerSignatureChecks(OUTAGES[0])
    expect(
      await guarded.must('POST /api/v1/claims/[id]/checks', { as: session, params: proof }),
    ).toMatchObject({
      state: 'verified',
      check: { outcome: 'unknown' },
    })
  })
})

describe('the rate limit', () => {
  async function expectTooMany(routes: string[], sent: Sent, retryAfter: string) {
    const [answers, changes] = await guarded.watch(() =>
      Promise.all(routes.map((route) => guarded.send(route, sent))),
    )
    expect(answers.map((one, at) => [routes[at], outcomeOf(one), one.headers.get('retry-after')])).toEqual(
      routes.map((route) => [route, '429 too_many_requests', retryAfter]),
    )
    expect(changes).toEqual({})
  }

  it('of an address is shared by two processes and by every route, and ends with its minute', async () => {
    useInngest()
    const [child, { bureau }] = [await secondSite, guarded.site]
    const sent = { headers: { 'x-forwarded-for': '192.0.2.1' }, body: { address: addressOf('eager') } }
    const ask = async () => (await guarded.send('POST /api/v1/challenges', sent)).status
    // Neither process sends enough to be refused on its own count.
    const count = RATE_LIMIT / COSTS.byAccount
    child.send({ config: bureau.config, now: bureau.now(), count, ...sent })
    const [[theirs], ours] = await Promise.all([
      once(child, 'message'),
      Promise.all(Array.from({ length: count }, ask)),
    ])
    expect([...theirs, ...ours].sort()).toEqual([...Array(count).fill(201), ...Array(count).fill(429)])

    // Inngest makes a run's thousands of signed calls from a few addresses.
    const limited = SERVED.filter((route) => route !== 'POST /api/inngest')
    await expectTooMany(limited, sent, '60')
    bureau.wait({ ms: MINUTE_MS })
    expect(await ask()).toBe(201)
  })

  it('of an account holds whatever its address', async () => {
    const { site } = guarded
    const as = await site.user()
    const allowance = { of: ['account', as.id], limit: WRITES_PER_HOUR, perMs: HOUR_MS, refusal: '' }
    await spend(site.db, allowance, site.bureau.now(), WRITES_PER_HOUR)
    const knowingAccounts = SERVED.filter(
      (route) => !/\/bureau\/|\/(excerpt|submissions|inngest|receipts)$/.test(route),
    )
    await expectTooMany(knowingAccounts, { as, body: {} }, '3600')
  })
})
