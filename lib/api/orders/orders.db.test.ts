import { randomBytes } from 'node:crypto'
import { decodePaymentResponseHeader } from '@x402/core/http'
import { ExactEvmScheme } from '@x402/evm/exact/client'
import { wrapFetchWithPayment } from '@x402/fetch'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { workOnAudits } from '@/lib/audits/jobs'
import { pinUpload } from '@/lib/audits/sources/pin'
import { findReport } from '@/lib/audits/stored'
import { digestOf } from '@/lib/core/digest'
import { BASE, SOLANA, USDC } from '@/lib/core/networks'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { ORDER_LIMITS, placeOrder } from '@/lib/orders/place'
import { reconcileOrders } from '@/lib/orders/reconcile'
import { listDebts, recordRefund } from '@/lib/orders/refunds'
import { UNPAID_LIMITS } from '@/lib/orders/room'
import { TRANSACTIONS_PER_LOOK } from '@/lib/orders/solana-reference'
import { sourceKindOf } from '@/lib/policy/orders'
import { evmAccount, evmAddress, solanaAddress } from '@/sandbox/keys'
import { zipOf } from '@/test/archives'
import {
  ann,
  bob,
  breakNode,
  clientOf,
  facilitator,
  honestly,
  jobsOf,
  lower,
  openCheckout,
  PRICE,
  pass,
  pay,
  place,
  post,
  read,
  reconciled,
  refundsOf,
  serveNodes,
  settleBy,
  settlements,
  sign,
  site,
  solana,
  solanaPayOf,
  submit,
  takings,
  transfer,
  treasury,
  upload,
  usdc,
  watch,
} from '@/test/database-checkout'

openCheckout()

describe('placing an order', () => {
  it('shows what is pinned, the price, the terms and the ways to pay', async () => {
    const { status, data, provenance } = await upload()
    expect(status).toBe(201)
    expect(data).toMatchObject({
      state: 'awaiting_payment',
      source: { kind: 'upload' },
      scope: { names: ['tides'], fileCount: 1 },
      price: '5000000',
      terms: { publication: expect.stringContaining('whatever it finds') },
      waysToPay: [
        { network: BASE, payTo: lower('treasury') },
        { network: SOLANA, payTo: treasury },
      ],
    })
    expect(await site.db.content.count({ where: { hash: data.contentHash } })).toBe(1)
    expect(solanaPayOf(data).href).toMatch(
      new RegExp(
        `^solana:${treasury}\\?amount=5&spl-token=${USDC[SOLANA]}&reference=\\w{32,44}&label=Assay&message=Audit%20of%20`,
      ),
    )
    expect(provenance['payments[].payer']).toBe('onchain')
  })

  it.each([
    ['10000000', '10'],
    ['250000', '0.25'],
    ['1', '0.000001'],
  ])('asks for %s units as %s', async (auditPrice, amount) => {
    site.bureau.config.auditPrice = auditPrice
    expect(solanaPayOf(await place()).searchParams.get('amount')).toBe(amount)
  })

  it.each([
    [
      'github',
      ['owner/name', ' <https://github.com/a/b/tree/main/c> ', 'git@github.com:a/b.git', 'github.com/a'],
    ],
    [
      'server',
      ['mcp.example/mcp', 'https://mcp.example/github.com/a/b', 'notgithub.com/a/b', 'host.test~a~b'],
    ],
  ])('tells a pasted %s', (kind, texts) => {
    expect(texts.map(sourceKindOf)).toEqual(texts.map(() => kind))
  })

  it('names what is wrong with a request', async () => {
    const answers = await Promise.all([
      post({}),
      post({ github: 'a/b', server: 'c.test' }),
      post({ github: 7 }),
      post({ github: 'not a repository' }),
      post('github=a/b', { 'content-type': 'application/x-www-form-urlencoded' }),
      site.call('GET /api/v1/orders/%00'),
      pay({ id: '0'.repeat(32) }),
    ])
    expect(answers.map(({ code }) => code)).toEqual([
      ...['invalid_input', 'invalid_input', 'invalid_input', 'invalid_source'],
      ...['unsupported_type', 'no_such_order', 'no_such_order'],
    ])
  })

  it('limits what one address may order, and what all may leave unpaid', async () => {
    const useUp = (name, sender, limit) =>
      spend(site.db, { of: [name, sender], limit, perMs: HOUR_MS, refusal: '' }, site.bureau.now(), limit)
    await useUp('orders', '192.0.2.1', ORDER_LIMITS.perHour)
    await useUp('ordered content', '192.0.2.2', ORDER_LIMITS.mibPerDay * 1024)
    expect((await upload({ 'x-forwarded-for': '192.0.2.1' })).detail).toMatch(/orders an hour/)
    expect((await upload({ 'x-forwarded-for': '192.0.2.2' })).detail).toMatch(/MiB a day/)

    await site.db.$executeRaw`
      INSERT INTO orders (id, reference, source, content_hash, scope, price, created_at, expires_at)
      SELECT n, n, '{}', '', '{}', 1, now(), ${new Date(site.bureau.now().getTime() + DAY_MS)}
      FROM generate_series(1, ${UNPAID_LIMITS.orders}::int) n`
    expect((await upload()).code).toBe('checkout_full')
    await pass(DAY_MS + MINUTE_MS)
    expect((await upload()).status).toBe(201)
  })

  it('charges for what it stores, links included', async () => {
    const links = Object.fromEntries(
      Array.from({ length: 200 }, (_, name) => [name, randomBytes(300).toString('hex')]),
    )
    const zip = await zipOf({ 'SKILL.md': '# A' }, links)
    const { contentHash: hash } = await placeOrder(site.bureau, 'ann', (admit) =>
      pinUpload(site.bureau, zip, admit),
    )
    const { packed } = await site.db.content.findUnique({ where: { hash } })
    const key = digestOf(JSON.stringify(['ordered content', 'ann']))
    expect(await site.db.allowance.findUnique({ where: { key } })).toMatchObject({
      used: 1 + Math.ceil(packed.length / 1024),
    })
  })

  it('when full, takes content that it has, and makes room by closing what expired unpaid', async () => {
    const send = (text) => post(text, { 'content-type': 'text/markdown' })
    const [short, idle] = [await place(), (await send(`# ${randomBytes(500).toString('hex')}`)).data]
    transfer(short, { amount: 2_000_000n })
    await watch(short)
    const { bytes } = UNPAID_LIMITS
    onTestFinished(() => void Object.assign(UNPAID_LIMITS, { bytes }))
    UNPAID_LIMITS.bytes = 500
    const stored = await site.db.content.count()
    expect([(await upload()).status, (await send('# New')).code]).toEqual([201, 'checkout_full'])
    expect(await site.db.content.count()).toBe(stored)

    await pass(DAY_MS + MINUTE_MS)
    expect((await send('# New')).status).toBe(201)
    expect(await site.db.content.count({ where: { hash: idle.contentHash } })).toBe(0)
    transfer(idle)
    expect(refundsOf(await reconciled(idle))).toEqual(['due 5000000 late'])
    expect((await read(short)).state).toBe('underpaid')
  })

  it('carries only the first names of a long list', async () => {
    const tools = Array.from({ length: 150 }, (_, index) => ({ name: `tool${index}` }))
    const { scope } = (await post(JSON.stringify(tools), { 'content-type': 'text/plain' })).data
    expect([scope.names.length, scope.nameCount]).toEqual([100, 150])
  })

  it('looks at every order that is due in one round', async () => {
    await Promise.all(Array.from({ length: 25 }, place))
    await reconcileOrders(site.bureau)
    expect(await site.db.order.count({ where: { lookAt: { gt: site.bureau.now() }, isBehind: false } })).toBe(
      25,
    )
  })

  it('offers only the networks that have a treasury, and is off with none', async () => {
    const earlier = await place()
    site.bureau.config.baseTreasury = null
    const order = await place()
    expect(order.waysToPay.map(({ network }) => network)).toEqual([SOLANA])
    expect((await pay(order)).code).toBe('network_off')

    site.bureau.config.solanaTreasury = null
    expect([(await upload()).code, (await pay(earlier)).code]).toEqual(['checkout_off', 'checkout_off'])
    expect((await read(earlier)).waysToPay).toEqual([])
    transfer(earlier)
    expect((await watch(earlier)).state).toBe('queued')
  })

  it('asks the chains at a pace of its own, however often it is read', async () => {
    const order = await place()
    site.bureau.wait({ ms: 3000 })
    await Promise.all([1, 2, 3, 4].map(() => read(order)))
    expect(site.world.asked.filter(({ body }) => body.includes('getSignaturesForAddress'))).toHaveLength(1)
  })
})

describe('paying on Base', () => {
  it('sells a report to the official client, and charges once', async () => {
    const [order, before] = [await place(), await takings()]
    const payingFetch = wrapFetchWithPayment(async (request) => {
      const headers = Object.fromEntries(request.headers)
      const reply = await site.call(`POST ${new URL(request.url).pathname}`, { headers })
      return Response.json({ data: reply.data }, reply)
    }, clientOf('ann'))
    const buy = () => payingFetch(order.waysToPay[0].url, { method: 'POST' })

    const response = await buy()
    const { transaction } = decodePaymentResponseHeader(response.headers.get('payment-response'))
    const paid = { network: BASE, payer: lower('ann'), transaction, amount: '5000000' }
    expect((await response.json()).data).toMatchObject({ state: 'queued', waysToPay: [], payments: [paid] })
    expect((await buy()).status).toBe(200)
    expect(await takings()).toBe(before + PRICE)
    expect(site.world.asked.filter(({ body }) => body.includes(order.id))).toEqual([])

    await workOnAudits(site.bureau)
    const { state, audit } = await read(order)
    expect(state).toBe('done')
    expect((await findReport(site.db, audit.id)).report).toMatchObject({
      paidBy: paid,
      analysis: { contentHash: order.contentHash },
    })
  })

  it('settles once for a double click and a second payer', async () => {
    const [order, before] = [await place(), await takings()]
    const [first, ...others] = [await sign(order), await sign(order), await sign(order, 'bob')]
    const answers = await Promise.all([first, first, ...others].map((header) => pay(order, header)))
    expect(answers.filter(({ status }) => status !== 200 && status !== 202)).toEqual([])
    expect([settlements(), await takings()]).toEqual([1, before + PRICE])
    expect(await jobsOf(order)).toHaveLength(1)
  })

  it('lets nobody spend an authorization on another order, before or after it settles', async () => {
    const [order, other] = [await place(), await place()]
    const header = await sign(order)
    const respelled = btoa(atob(header).replace(/(?<="(?:nonce|from)":"0x)\w+/g, (hex) => hex.toUpperCase()))
    const codes = []
    site.world.sites['facilitator.test'] = async (asked) => {
      codes.push((await pay(other, respelled)).code)
      return honestly(asked)
    }
    expect((await pay(order, header)).status).toBe(200)
    codes.push((await pay(other, header)).code)

    const neverShownToUs = await sign(other, 'bob')
    await submit(neverShownToUs)
    codes.push((await pay(other, neverShownToUs)).code)
    expect(codes).toEqual(Array(4).fill('authorization_taken'))
    expect((await reconciled(other)).state).toBe('awaiting_payment')
  })

  it('declines a wrong payment by its cause, and then takes a right one', async () => {
    const order = await place()
    const stale = await sign(order)
    await pass(10 * MINUTE_MS)
    const forged = btoa(atob(await sign(order)).replace(evmAddress('ann'), evmAddress('bob')))
    const cases = [
      ['wrong_amount', await sign(order, 'ann', { amount: '4999999' })],
      ['wrong_recipient', await sign(order, 'ann', { payTo: evmAddress('bob') })],
      ['authorization_expired', stale],
      ['authorization_too_long', await sign(order, 'ann', { maxTimeoutSeconds: 1e15 })],
      ['insufficient_funds', await sign(order, 'pauper')],
      ['payment_declined', forged],
    ]
    for (const [code, header] of cases) expect(await pay(order, header)).toMatchObject({ status: 402, code })
    for (const header of ['!', btoa('null'), btoa('{"x402Version":1}')])
      expect(await pay(order, header)).toMatchObject({ status: 400, code: 'invalid_payment' })
    expect(settlements()).toBe(0)
    expect((await pay(order, await sign(order))).data.state).toBe('queued')
  })

  it('does not believe a facilitator, and asks again once the authorization has lapsed', async () => {
    const order = await place()
    const transaction = await usdc('ann', 'transfer', evmAddress('treasury'), PRICE)
    settleBy(() => ({ json: { success: true, transaction, network: BASE } }))
    const { status, data, headers } = await pay(order, await sign(order))
    expect([status, data.state, headers.get('payment-response')]).toEqual([202, 'confirming', null])
    expect((await pay(order)).status).toBe(202)
    expect(await reconciled(order, 7 * MINUTE_MS)).toMatchObject({ state: 'awaiting_payment', payments: [] })
  })

  it('is not paid by a nonce that its payer spent elsewhere', async () => {
    const order = await place()
    const header = await sign(order)
    settleBy(() => 'drop')
    await pay(order, header)
    const { nonce } = JSON.parse(atob(header)).payload.authorization
    vi.spyOn(crypto, 'getRandomValues').mockReturnValueOnce(Buffer.from(nonce.slice(2), 'hex'))
    const accepted = { ...JSON.parse(atob(header)).accepted, payTo: evmAddress('bob') }
    const { payload } = await new ExactEvmScheme(evmAccount('ann')).createPaymentPayload(2, accepted)
    expect(await facilitator.settle({ x402Version: 2, accepted, payload }, accepted)).toMatchObject({
      success: true,
    })
    expect(await reconciled(order)).toMatchObject({ state: 'awaiting_payment', payments: [] })
  })

  it.each([
    ['goes silent', 'drop'],
    ['denies it', { json: { success: false, errorReason: 'unexpected_settle_error' } }],
  ])('is paid when the facilitator settles and then %s', async (_, reply) => {
    const order = await place()
    settleBy((asked) => honestly(asked).then(() => reply))
    expect((await pay(order, await sign(order))).data.state).toBe('queued')
  })

  it('says to try again while the facilitator or the node is down, and takes the same payment afterwards', async () => {
    const order = await place()
    const header = await sign(order)
    breakNode('base')
    expect(await pay(order, header)).toMatchObject({ status: 503, code: 'chain_unavailable' })
    expect(site.world.askedOf('facilitator.test')).toEqual([])
    serveNodes()
    site.world.sites['facilitator.test'] = () => ({ status: 502 })
    expect(await pay(order, header)).toMatchObject({ status: 503, code: 'facilitator_unavailable' })
    settleBy(honestly)
    breakNode('solana')
    expect((await pay(order, header)).data.state).toBe('queued')
  })

  it('does not wait for Solana, in the paying request or in a later look', async () => {
    const [order, other] = [await place(), await place()]
    const [header, unseen] = [await sign(order), await sign(other)]
    let release = () => {}
    const stalled = new Promise((resolve) => (release = () => resolve({ status: 403 })))
    site.world.sites['solana.rpc.test'] = () => stalled
    await pass(5000)
    expect((await pay(order, header)).data.state).toBe('queued')
    settleBy(() => 'drop')
    expect((await pay(other, unseen)).status).toBe(202)
    expect(site.world.askedOf('solana.rpc.test')).toEqual([])

    await submit(unseen)
    const looking = reconcileOrders(site.bureau)
    await expect.poll(() => jobsOf(other), { timeout: 5000 }).toHaveLength(1)
    release()
    await looking
  })

  it('finds a payment after an outage that outlasts the order', async () => {
    const order = await place()
    settleBy((asked) => honestly(asked).finally(() => breakNode('base')))
    expect((await pay(order, await sign(order))).data).toMatchObject({ state: 'confirming', isBehind: true })
    expect((await reconciled(order, 40 * DAY_MS)).state).toBe('confirming')
    serveNodes()
    expect(await reconciled(order, DAY_MS)).toMatchObject({ state: 'queued', isBehind: false })
  })

  it('records a payment and its job together or not at all, and recovers from a crash between', async () => {
    const order = await place()
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await site.db.$executeRaw`ALTER TABLE audit_jobs ADD CONSTRAINT crash CHECK (false)`
    const { status } = await pay(order, await sign(order))
    await site.db.$executeRaw`ALTER TABLE audit_jobs DROP CONSTRAINT crash`
    expect([status, settlements(), await site.db.orderPayment.count()]).toEqual([500, 1, 0])
    expect((await reconciled(order)).state).toBe('queued')
    expect(await jobsOf(order)).toHaveLength(1)
  })

  it('owes back a needless authorization that someone else submits', async () => {
    const order = await place()
    const [first, second] = [await sign(order), await sign(order, 'bob')]
    for (const header of [first, second]) expect((await pay(order, header)).status).toBe(200)
    await submit(second)
    expect(refundsOf(await reconciled(order)).sort()).toEqual(['due 5000000 doubled', null])
  })

  it('takes nothing for an expired order', async () => {
    const order = await place()
    await pass(DAY_MS - MINUTE_MS)
    const header = await sign(order)
    await pass(2 * MINUTE_MS)
    expect([(await pay(order)).code, (await pay(order, header)).code]).toEqual([
      'order_expired',
      'order_expired',
    ])
    expect(settlements()).toBe(0)
  })
})

describe('paying on Solana', () => {
  it('counts only finalized, successful transfers of USDC to the treasury', async () => {
    const order = await place()
    transfer(order, {}, { fails: true })
    transfer(order, { mint: solanaAddress('another mint') })
    transfer(order, { to: bob })
    transfer(order, { from: treasury })
    transfer(order, { amount: 1n })
    const transaction = transfer(order)
    solana.finalized--
    expect(await watch(order)).toMatchObject({ state: 'awaiting_payment', payments: [] })
    solana.finalized++
    expect(await watch(order)).toMatchObject({
      state: 'queued',
      payments: [{ transaction, payer: ann, refund: null }],
    })
  })

  it('pays one order with a transaction that names two', async () => {
    const orders = [await place(), await place()]
    transfer(orders)
    site.bureau.wait({ ms: 3000 })
    const states = (await Promise.all(orders.map(read))).map(({ state }) => state)
    expect(states.sort()).toEqual(['awaiting_payment', 'queued'])
  })

  it('reaches a payment under spam that keeps coming, and past a transaction that cannot be had', async () => {
    const order = await place()
    const spam = (count, more = {}) =>
      Array.from({ length: count }, () => transfer(order, { from: bob, amount: 0n }, more))
    transfer(order)
    const [lost] = spam(TRANSACTIONS_PER_LOOK + 5)
    spam(1100, { fails: true })
    const node = site.world.sites['solana.rpc.test']
    site.world.sites['solana.rpc.test'] = (asked) =>
      asked.body.includes(`["${lost}"`) ? { json: { result: null } } : node(asked)
    for (const state of ['awaiting_payment', 'awaiting_payment', 'queued']) {
      expect((await reconciled(order)).state).toBe(state)
      spam(TRANSACTIONS_PER_LOOK + 5)
    }
  })

  it('reads again a payment that the node listed but could not serve', async () => {
    const order = await place()
    transfer(order)
    const node = site.world.sites['solana.rpc.test']
    site.world.sites['solana.rpc.test'] = (asked) =>
      asked.body.includes('getTransaction') ? { json: { result: null } } : node(asked)
    expect(await watch(order)).toMatchObject({ state: 'awaiting_payment', isBehind: true })
    serveNodes()
    expect((await watch(order)).state).toBe('queued')
  })

  it('asks for the rest of an underpayment, and names whoever paid the most', async () => {
    const order = await place()
    transfer(order, { amount: 3_500_000n })
    const short = await watch(order)
    expect([short.state, short.due, solanaPayOf(short).searchParams.get('amount')]).toEqual([
      'underpaid',
      '1500000',
      '1.5',
    ])
    transfer(order, { from: bob, amount: 4_000_000n })
    transfer(order)
    expect(refundsOf(await watch(short))).toEqual(
      expect.arrayContaining([null, 'due 2500000 overpaid', 'due 5000000 doubled']),
    )
    expect(await jobsOf(order)).toMatchObject([{ paidBy: { payer: ann, amount: '3500000' } }])
  })

  it('lets the rest be paid on Base', async () => {
    const order = await place()
    transfer(order, { amount: 1_000_000n })
    await watch(order)
    const { data } = await pay(order, await sign(order))
    expect([data.state, ...refundsOf(data)]).toEqual(['queued', null, null])
  })

  it('honours a late payment for a week, then owes money back, and at last forgets what was never paid', async () => {
    const [late, short, tooLate, never] = [await place(), await place(), await place(), await place()]
    transfer(short, { amount: 2_000_000n })
    expect((await reconciled(late, 2 * DAY_MS)).state).toBe('expired')
    transfer(late)
    breakNode('solana')
    expect((await reconciled(short, 6 * DAY_MS)).state).toBe('underpaid')
    serveNodes()
    expect((await reconciled(late, DAY_MS)).state).toBe('queued')
    expect(refundsOf(await read(short))).toEqual(['due 2000000 short'])

    transfer(tooLate)
    expect(refundsOf(await reconciled(tooLate, 22 * DAY_MS))).toEqual(['due 5000000 late'])
    expect(await read(never)).toBeUndefined()
    expect(await site.db.order.count({ where: { lookAt: null } })).toBe(3)
    expect((await listDebts(site.db)).map(({ amount }) => amount).sort()).toEqual([2_000_000n, PRICE])
  })
})

describe('refunds', () => {
  const fail = ({ id }) =>
    site.db.auditJob.update({ where: { orderId: id }, data: { state: 'failed', problem: 'It broke.' } })
  const record = ({ id }, transaction) => recordRefund(site.bureau, id, transaction)

  it('returns the price of a failed audit on Base, once the chain shows it, and once only', async () => {
    const [order, other] = [await place(), await place()]
    const refund = (from, to, amount) => usdc(from, 'transfer', evmAddress(to), amount)
    await pay(other, await sign(other))
    await usdc('ann', 'mint', evmAddress('treasury'), 5n * PRICE)
    const tooEarly = await refund('treasury', 'ann', PRICE)
    await pass(5000)
    await pay(order, await sign(order))
    await Promise.all([order, other].map(fail))
    expect(await read(order)).toMatchObject({ state: 'failed', problem: 'It broke.' })
    expect(await listDebts(site.db)).toMatchObject(Array(2).fill({ payer: lower('ann'), amount: PRICE }))

    const wrong = [
      tooEarly,
      await refund('treasury', 'ann', PRICE - 1n),
      await refund('treasury', 'bob', PRICE),
      await refund('bob', 'ann', PRICE),
      `0x${'1'.repeat(64)}`,
    ]
    for (const transaction of wrong) await expect(record(order, transaction)).rejects.toThrow(/does not show/)
    const transaction = await refund('treasury', 'ann', PRICE)
    await record(order, `https://explorer.example/tx/${transaction}`)
    expect((await read(order)).payments[0].refund).toEqual({
      state: 'refunded',
      amount: '5000000',
      cause: 'failed',
      transaction,
    })
    await expect(record(order, transaction)).rejects.toThrow(/no refund waiting/)
    await expect(record(other, transaction)).rejects.toThrow(/does not show/)
    expect(await listDebts(site.db)).toMatchObject([{ orderId: other.id }])
  })

  it('waits for the audit to end, and lets one transfer on Solana serve two orders', async () => {
    const orders = [await place(), await place()]
    for (const order of orders) transfer(order, { amount: PRICE + 1_000_000n })
    await reconciled(orders[0])
    expect(await listDebts(site.db)).toEqual([])
    await fail(orders[0])
    await site.db.auditJob.update({ where: { orderId: orders[1].id }, data: { state: 'done' } })

    const transaction = transfer([], { from: treasury, to: ann, amount: PRICE + 2_000_000n })
    for (const order of orders) await record(order, transaction)
    expect((await Promise.all(orders.map(read))).flatMap(refundsOf)).toEqual([
      'refunded 6000000 failed',
      'refunded 1000000 overpaid',
    ])
    expect(await listDebts(site.db)).toEqual([])
  })

  it('records a refund although its payer has paid again since it was sent', async () => {
    const order = await place()
    transfer(order, { amount: 2_000_000n })
    await reconciled(order, 8 * DAY_MS)
    const transaction = transfer([], { from: treasury, to: ann, amount: 2_000_000n })
    await pass(MINUTE_MS)
    transfer(order, { amount: 1_000_000n })
    await watch(await read(order))
    await record(order, transaction)
    expect(refundsOf(await read(order))).toEqual(['refunded 2000000 short', 'due 1000000 late'])
  })
})
