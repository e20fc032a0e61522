import { keccak256, toHex } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { beforeAll, describe, expect, it } from 'vitest'
import { BASE } from '@/lib/core/networks'
import { MINUTE_MS } from '@/lib/core/time'
import { reviewMessage } from '@/lib/policy/reviews'
import { loadAnswers } from '@/lib/queries/answers'
import { addressOf, rpcError } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'
import { Site, type User } from '@/test/database-site'

const [SHOP, RIVAL, BORROWER] = ['shop.test', 'rival.test', 'borrower.test']
const PRICE = 10_000
/** The night before the bureau's clock. */
const NIGHT = 59
const PAGE = { offset: 0, limit: 50 }

const keyOf = (name: string) => privateKeyToAccount(keccak256(toHex(name)))
const walletOf = (name: string) => keyOf(name).address.toLowerCase()

let site: Site
let [owner, holder, rival, reviewer]: User[] = []
const buyers: Record<string, User> = {}
const paid: Record<string, string> = {}

beforeAll(async () => {
  const market = await Market.create()
  const { node } = market
  // No address here is a smart wallet.
  node.intercept = (method) => (method === 'eth_call' ? rpcError(3, 'execution reverted') : undefined)
  market.sell(`http://${SHOP}/paid`, 'shop', PRICE)
  market.sell(`http://${RIVAL}/paid`, 'rival', PRICE)
  await market.run(NIGHT - 2)
  market.sell(`http://${BORROWER}/paid`, 'shop', PRICE)
  const { sites } = market.world
  const alive = sites[SHOP]
  sites[SHOP] = () => ({ status: 500 })
  await market.run()
  sites[SHOP] = alive

  const at = hoursBefore(NIGHT, 5)
  node.transfer(hoursBefore(NIGHT, 9), 'shop', walletOf('shill'), 50 * PRICE)
  for (const name of ['ann', 'bob', 'cy', 'shill']) paid[name] = node.pay(at, walletOf(name), 'shop', PRICE)
  paid.spare = node.pay(at, walletOf('bob'), 'shop', PRICE)
  paid.odd = node.pay(at, walletOf('ann'), 'shop', PRICE + 1)
  paid.plain = node.transfer(at, walletOf('ann'), 'shop', PRICE)
  paid.elsewhere = node.pay(at, walletOf('ann'), 'rival', PRICE)
  await market.run()
  paid.new = node.pay(hoursBefore(NIGHT, -2), walletOf('ann'), 'shop', PRICE)

  site = await Site.open({}, market.world)
  for (const name of ['ann', 'bob', 'cy', 'shill']) buyers[name] = await site.user(walletOf(name))
  owner = await site.owner(SHOP)
  holder = await site.owner(SHOP, addressOf('shop'))
  rival = await site.owner(RIVAL)
  reviewer = await site.reviewer('First reviewer')
})

const get = async (path: string) => (await site.call(`GET /api/v1${path}`)).data
const post = (path: string, as: User, body: object) => site.call(`POST /api/v1${path}`, { as, body })
const reply = (as: User, target: string, text: string, subject = SHOP) =>
  post('/replies', as, { subject, target, text })
const outcome = ({ status, code }) => (code ? `${status} ${code}` : status)

async function signed(name: string, said: object = {}, service = SHOP) {
  site.bureau.wait({ ms: 1 })
  const review = {
    transaction: paid[name],
    stars: 4,
    text: 'Fine.',
    signedAt: site.bureau.now().toISOString(),
    ...said,
  }
  const message = reviewMessage(site.bureau.config.publicUrl, service, review)
  return { ...review, signature: await keyOf(name).signMessage({ message }) }
}

const send = (name: string, body: object) => post(`/services/${SHOP}/reviews`, buyers[name], body)
const review = async (name: string, said?: object) => send(name, await signed(name, said))

async function probes() {
  const [endpoint] = (await get(`/services/${SHOP}`)).endpoints
  return get(`/endpoints/${endpoint.id}/probes`)
}

describe('a reply', () => {
  it("travels with the rating, the owner's first, and keeps its versions", async () => {
    const first = await reply(owner, 'rating', ' <b>One</b>\r\n', `https://${SHOP}/paid`)
    expect(first).toMatchObject({ status: 201, data: { text: '<b>One</b>', party: { role: 'owner' } } })
    expect(first.data.answers).toMatch(/^The rating of 2026-03-01 \(Live, trust score \d+\.\d\)$/)
    const twice = await Promise.all([1, 2, 3].map(() => reply(owner, 'rating', 'Two')))
    expect(twice.map(outcome).sort()).toEqual([200, 200, 201])
    site.bureau.wait({ ms: 1 })
    await reply(holder, 'rating', 'Mine')

    expect(await get(`/replies/${first.data.id}`)).toMatchObject({
      version: 2,
      earlier: [{ text: '<b>One</b>' }],
    })
    const beside = { target: 'rating', replies: [{ text: 'Two' }, { party: { role: 'wallet_holder' } }] }
    expect((await get(`/services/${SHOP}`)).proceedings).toMatchObject(beside)
    const table = Object.fromEntries((await get('/services')).map(({ id, proceedings }) => [id, proceedings]))
    expect(table).toMatchObject({ [SHOP]: beside, [RIVAL]: { replies: [] } })
  })

  it("is refused for what is not the subject's, and changes nothing", async () => {
    const [{ proceedings }] = await probes()
    const before = await site.db.reply.count()
    const tries = [
      [await reply(rival, 'rating', 'x'), '403 not_owner'],
      [await reply(rival, proceedings.target, 'x', RIVAL), '404 not_found'],
      [await reply(owner, 'review:999', 'x'), '404 not_found'],
      [await reply(owner, 'case:999', 'x'), '404 not_found'],
      [await reply(owner, `payment:base:${paid.ann}`, 'x'), '422 invalid_input'],
      [await reply(owner, 'category', 'x'.repeat(4001)), '422 invalid_input'],
    ]
    expect(tries.map(([answer]) => outcome(answer))).toEqual(tries.map(([, expected]) => expected))
    expect(await site.db.reply.count()).toBe(before)
  })

  it('takes a new version when the same words come with another proof', async () => {
    const as = await site.owner(RIVAL, addressOf('rival'))
    await reply(as, 'category', 'Same', RIVAL)
    const { id } = await site.owner(RIVAL)
    await site.db.proof.updateMany({ where: { accountId: id }, data: { accountId: as.id } })
    expect((await reply(as, 'category', 'Same', RIVAL)).data).toMatchObject({
      version: 2,
      party: { role: 'owner' },
      earlier: [{ party: { role: 'wallet_holder' } }],
    })
  })

  it('has a bounded number of versions, and shows that its proof has lapsed', async () => {
    const answers = []
    for (let version = 1; version <= 21; version++)
      answers.push(await reply(rival, 'rating', `v${version}`, RIVAL))
    expect(answers.slice(-2).map(outcome)).toEqual([201, '429 too_many_requests'])
    await site.db.proof.updateMany({ where: { accountId: rival.id }, data: { state: 'lapsed' } })
    const page = `${site.bureau.config.publicUrl}/services/${RIVAL}`
    expect((await get(`/replies?subject=${page}`))[0]).toMatchObject({
      text: 'v20',
      proofState: 'lapsed',
      party: { proof: { state: 'verified' } },
    })
    await site.db.proof.updateMany({ where: { accountId: rival.id }, data: { state: 'verified' } })
  })
})

describe('a review', () => {
  it('signs a text that never changes', () => {
    const said = { transaction: '0xab', stars: 2, text: 'abc', signedAt: '2026-01-01T00:00:00Z' }
    expect(reviewMessage('https://assay.example', SHOP, said)).toBe(`assay-review-v1
I paid this service, and publish this review of it.
Site: https://assay.example
Service: shop.test
Transaction: 0xab
Stars: 2
Text SHA-256: ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
Signed at: 2026-01-01T00:00:00Z`)
  })

  it.each([
    ['new', '422 unknown_payment'],
    ['odd', '422 no_such_price'],
    ['plain', '422 not_a_payment'],
    ['elsewhere', '422 wrong_service'],
    ['bob', '403 not_payer'],
  ])('cannot rest on the payment called %s', async (name, expected) => {
    expect(outcome(await review('ann', { transaction: paid[name] }))).toBe(expected)
  })

  it("needs the payer's fresh signature of these very words", async () => {
    const stale = new Date(site.bureau.now().getTime() - 11 * MINUTE_MS).toISOString()
    const answers = [
      await send('ann', { ...(await signed('ann')), text: 'Other words.' }),
      await send('ann', { ...(await signed('ann')), stars: 1 }),
      await send('ann', await signed('bob', { transaction: paid.ann })),
      await review('ann', { signedAt: stale }),
      await review('ann', { stars: 6 }),
      await post(`/services/${SHOP}/reviews`, owner, await signed('ann')),
    ]
    expect(answers.map(outcome)).toEqual([
      ...Array(3).fill('401 bad_signature'),
      '422 stale_signature',
      '422 invalid_input',
      '403 own_service',
    ])
    expect(await site.db.review.count()).toBe(0)
  })

  it('lands once, and an old version cannot be replayed over a new one', async () => {
    const first = await signed('ann', { stars: 5 })
    const twice = await Promise.all([send('ann', first), send('ann', first)])
    expect(twice.map(outcome).sort()).toEqual([200, 201])
    expect((await review('ann', { stars: 2 })).data).toMatchObject({ version: 2, earlier: [{ stars: 5 }] })
    expect(outcome(await send('ann', first))).toBe('409 superseded')
  })

  it('counts in the mean only from an independent payer who has not claimed the service', async () => {
    await review('bob', { stars: 3 })
    await review('cy', { stars: 5 })
    const { data } = await review('shill', { stars: 5 })
    expect(data.payment).toMatchObject({
      network: BASE,
      amount: '10000',
      isIndependent: false,
      rule: 'seller_funded',
    })
    const claimant = await site.owner(SHOP)
    await site.db.proof.updateMany({ where: { accountId: claimant.id }, data: { accountId: buyers.cy.id } })

    expect((await get(`/services/${SHOP}`)).reviews).toEqual({ total: 4, counted: 2, meanStars: 2.5 })
    const page = await site.call(`GET /api/v1/services/${SHOP}/reviews?limit=2`)
    expect(page.data.map(({ payment }) => payment.payer)).toEqual([walletOf('bob'), walletOf('ann')])
    expect(page.headers.get('x-total-count')).toBe('4')
  })

  it("does not count for a service that quotes another's wallet, nor use one payment for two", async () => {
    const borrow = async (transaction: string) =>
      post(`/services/${BORROWER}/reviews`, buyers.bob, await signed('bob', { transaction }, BORROWER))
    expect(outcome(await borrow(paid.bob))).toBe('409 payment_used')
    expect((await borrow(paid.spare)).data.payment).toMatchObject({ isCredited: false, isIndependent: true })
    expect((await get(`/services/${BORROWER}`)).reviews).toEqual({ total: 1, counted: 0, meanStars: null })
  })
})

describe('hiding', () => {
  it('takes every version from every answer, once and for good, and leaves the stars', async () => {
    await review('bob', { stars: 3, text: 'Rude one' })
    const { id, target } = (await review('bob', { stars: 3, text: 'Rude two' })).data
    await reply(owner, target, 'Rude three')
    const answer = (await reply(owner, target, 'Rude four')).data
    const paths = [`/services/${SHOP}/reviews`, `/replies/${answer.id}`, `/replies?subject=${SHOP}`]
    const rudeness = async () =>
      (await Promise.all(paths.map(get))).map((data) => /Rude/.test(JSON.stringify(data)))
    expect(await rudeness()).toEqual([true, true, true])
    expect((await post('/notices', owner, { item: `review:${id}`, reason: 'Unkind' })).status).toBe(403)

    const hiders = [reviewer, await site.reviewer('Second reviewer')]
    const both = await Promise.all(
      hiders.map((as) => post('/notices', as, { item: `review:${id}`, reason: 'Abuse' })),
    )
    expect(both.map(outcome).sort()).toEqual([200, 201])
    expect(both[0].data).toEqual(both[1].data)
    await post('/notices', reviewer, { item: `reply:${answer.id}`, reason: 'Abuse' })

    expect(await rudeness()).toEqual([false, false, false])
    expect((await get(paths[0]))[0]).toMatchObject({
      stars: 3,
      notice: { reason: 'Abuse' },
      replies: [{ text: null }],
    })
    expect((await get(`/services/${SHOP}`)).reviews.meanStars).toBe(2.5)
    const edits = [await review('bob'), await reply(owner, target, 'Rude four')]
    expect(edits.map(outcome)).toEqual(['409 hidden', '409 hidden'])

    const next = (await reply(owner, target, 'Polite')).data
    expect((await get(paths[0]))[0].replies).toMatchObject([{ id: next.id, text: 'Polite', notice: null }])
    expect(await rudeness()).toEqual([false, false, false])
    expect(outcome(await post('/notices', reviewer, { item: `reply:${next.id}`, reason: 'Abuse' }))).toBe(201)
  })
})

describe('a case', () => {
  const dispute = async ({ subject, target }) =>
    (await post('/cases', owner, { subject, target, statement: 'This is wrong, and here is why.' })).data
  const uphold = ({ id }) =>
    post(`/cases/${id}/rulings`, reviewer, {
      stage: 'first',
      outcome: 'upheld',
      reasons: 'The owner is right about this.',
    })

  it('marks a probe as under review and then as set aside, and only words of its parties can be hidden', async () => {
    const opened = await dispute((await probes())[1].proceedings)
    const contests = async () => (await get(`/services/${SHOP}`)).contests
    expect((await probes())[1]).toMatchObject({
      outcome: 'down',
      proceedings: { underReview: { id: opened.id } },
    })
    expect(await contests()).toEqual([{ figure: 'uptime', waiting: [opened.id], upheld: [] }])

    await uphold(opened)
    const [latest, corrected] = await probes()
    expect(latest.proceedings).toMatchObject({ underReview: null, correction: null })
    expect(corrected).toMatchObject({
      verdict: 'disallowed',
      outcome: 'skipped',
      proceedings: { underReview: null, correction: { caseId: opened.id } },
    })
    expect(await contests()).toEqual([{ figure: 'uptime', waiting: [], upheld: [opened.id] }])

    const hideEvent = async (type: string) => {
      const { id } = await site.db.caseEvent.findFirstOrThrow({ where: { caseId: opened.id, type } })
      return outcome(await post('/notices', reviewer, { item: `event:${id}`, reason: 'Abuse' }))
    }
    expect([await hideEvent('ruled'), await hideEvent('opened')]).toEqual(['422 not_hideable', 201])
    expect(JSON.stringify(await get(`/cases/${opened.id}`))).not.toContain('here is why')
  })

  it('and a reply sit beside an exclusion on both sides of it, a listing and a ledger entry', async () => {
    const exclusion = async () =>
      (await get(`/wallets/base/${addressOf('shop')}/payers?rule=seller_funded`))[0].exclusions[0].proceedings
    const listing = async () => (await get(`/services/${SHOP}`)).endpoints[0].listings[0].proceedings
    const entry = await site.db.ledgerEntry.findFirstOrThrow({ where: { subject: SHOP } })
    const { id } = await dispute(await exclusion())
    for (const target of [(await exclusion()).target, (await listing()).target, `ledger:${entry.seq}`])
      expect(outcome(await reply(owner, target, target.split(':')[0]))).toBe(201)

    const beside = { underReview: { id }, replies: [{ text: 'exclusion' }] }
    expect(await exclusion()).toMatchObject(beside)
    expect((await get(`/wallets/base/${walletOf('shill')}`)).paid[0].exclusions[0].proceedings).toMatchObject(
      beside,
    )
    expect((await listing()).replies).toMatchObject([{ text: 'listing' }])
    const service = await get(`/services/${SHOP}`)
    expect(service.ledgerProceedings).toMatchObject([{ replies: [{ text: 'ledger' }] }])
    const { remaining } = await loadAnswers(site.db, service, { reviews: PAGE, replies: PAGE })
    expect(remaining.replies.map(({ text }) => text)).toEqual(['listing', 'exclusion', null])
  })
})

it('takes no payment that a run has stored but not published, or that is over 30 days old', async () => {
  const stored = await site.db.transfer.findFirstOrThrow({ where: { transaction: paid.ann } })
  await site.db.transfer.create({ data: { ...stored, transaction: paid.new, at: site.bureau.now() } })
  expect(outcome(await review('ann', { transaction: paid.new }))).toBe('422 payment_too_new')
  site.bureau.wait({ days: 30 })
  buyers.ann = await site.again(buyers.ann)
  expect(outcome(await review('ann'))).toBe('422 payment_too_old')
})

it('takes a reply again 30 days after its versions ran out', async () => {
  expect((await reply(await site.again(rival), 'rating', 'Later', RIVAL)).data.version).toBe(21)
})
