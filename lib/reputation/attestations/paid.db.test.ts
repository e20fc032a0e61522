import { base58, base64 } from '@scure/base'
import { hashMessage, keccak256, pad, toHex } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { getPayments, postAttestation } from '@/lib/api/bureau/attestations'
import { route } from '@/lib/api/respond'
import { BASE, SOLANA } from '@/lib/core/networks'
import { DAY_MS } from '@/lib/core/time'
import { attestationText, paymentInteractionId } from '@/lib/protocols/reputation/messages'
import { startChain } from '@/sandbox/chain/anvil'
import { addressOf, rpcError } from '@/test/base-node'
import { landing, signedAttestation } from '@/test/database-attestations'
import { openBureau, signerNamed, type TestBureau } from '@/test/database-bureau'
import { hoursBefore, Market } from '@/test/database-market'
import { declare, enrolledAgent, post, publishKey } from '@/test/database-parties'
import { nightOf } from '@/test/database-world'
import { times } from '@/test/figures'
import { verifies } from '../signatures'

const PRICE = 100_000
const SHOP = 'shop.test'
const SISTER = 'more.shop.test'

function walletNamed(name) {
  const account = privateKeyToAccount(keccak256(toHex(name)))
  return { key: account.address, sign: (message) => account.signMessage({ message }) }
}

let market: Market
let bureau: TestBureau

/** A wallet that has paid a seller. Unless it is fresh, it has standing from paying two others. */
function buyer(wallet, { fresh = false, to = 'shop', amount = PRICE, night = 1, funder = '' } = {}) {
  const { node } = market
  const address = wallet.key.toLowerCase()
  if (funder) node.transfer(hoursBefore(night, 100), funder, address, 10 * PRICE)
  if (!fresh) for (const other of ['one', 'two']) node.pay(hoursBefore(night, 50), address, other, PRICE)
  const pay = (hours, when = night) => node.pay(hoursBefore(when, hours), address, to, amount)
  return { ...wallet, address, pay, transaction: pay(10) }
}

const bodyOf = (payer, outcome, { transaction = payer.transaction, network = BASE, ...more } = {}) =>
  signedAttestation(bureau, payer, {
    interaction_id: paymentInteractionId(network, transaction),
    subject: SHOP,
    outcome,
    ...more,
  })
const send = async (body) => landing(await post(bureau, postAttestation, body))
const attest = async (payer, outcome = 'OK', more = {}) => send(await bodyOf(payer, outcome, more))

async function paymentsOf(payer, id = SHOP) {
  const response = await route(getPayments)(bureau, new Request(`https://bureau.example/?payer=${payer}`), {
    id,
  })
  return response.ok ? (await response.json()).data : response.status
}

const cast = {}

beforeAll(async () => {
  market = await Market.create()
  bureau = await openBureau({}, market.world)
  bureau.wait({ ms: nightOf(1) - bureau.now() })
  for (const name of ['shop', 'one', 'two']) market.sell(`http://${name}.test/paid`, name, PRICE)
  market.sell('http://shop.test/cheap', 'shop', 10_000)
  market.sell(`http://${SISTER}/paid`, 'shop', PRICE)
  market.sell(`http://${SISTER}/dear`, 'shop', 3 * PRICE)
  await market.run(-10)

  const { node } = market
  for (const name of [
    'honest',
    'listed',
    'refunded',
    'dusted',
    'claimed',
    'drifting',
    'owner',
    'forged',
    'slow',
  ])
    cast[name] = buyer(walletNamed(name))
  cast.again = cast.honest.pay(5)
  cast.latest = cast.listed.pay(5)
  cast.smart = buyer({ key: addressOf('smart'), sign: async () => pad('0x1234', { size: 96 }) })
  cast.odd = buyer(walletNamed('odd'), { amount: PRICE + 1 })
  cast.dear = buyer(walletNamed('dear'), { amount: 3 * PRICE })
  cast.shill = buyer(walletNamed('shill'), { funder: 'shop' })
  cast.fresh = times(100, (n) => buyer(walletNamed(`fresh ${n}`), { fresh: true, amount: 10_000 }))
  cast.family = times(4, (n) => buyer(walletNamed(`family ${n}`), { funder: n < 2 ? 'parent' : 'aunt' }))
  for (const child of ['parent', 'aunt']) node.transfer(hoursBefore(1, 200), 'root', child, 20 * PRICE)
  cast.swarm = times(5, (n) => buyer(walletNamed(`swarm ${n}`), { funder: 'queen' }))
  cast.targets = times(2, (n) => buyer(walletNamed(`target ${n}`)))
  for (const { address } of cast.targets) node.transfer(hoursBefore(1, 100), 'rival', address, 1000)
  cast.twins = times(2, (n) => buyer(walletNamed(`twin ${n}`), { funder: `twin funder ${n}` }))
  cast.plain = node.transfer(hoursBefore(1, 4), cast.forged.address, 'shop', PRICE)
  node.transfer(hoursBefore(1, 2), 'shop', cast.refunded.address, PRICE)
  node.transfer(hoursBefore(1, 2), 'shop', cast.dusted.address, 1)
  market.sell('http://shop.test/decoy', cast.claimed.address, PRICE)
  market.sell('http://borrower.test/paid', 'shop', PRICE)
  await market.run(1)

  for (const host of [SISTER, 'borrower.test']) await enrolledAgent(bureau, host)
  await declare(bureau, publishKey(bureau, SHOP, cast.owner), { capabilities: ['translate', 'proofread'] })
})

describe('a payment as a witness', () => {
  it('scores once, is amended in place, and leaves nothing in the ledger that names the buyer', async () => {
    const { honest } = cast
    expect([await attest(honest, 'FAILED'), await attest(honest)]).toEqual(['attested', 'attested'])
    const where = { subject: SHOP, capability: 'translate' }
    const entries = await bureau.db.ledgerEntry.findMany({ where, orderBy: { seq: 'asc' } })
    const [fact, first, amendment] = entries.map(({ detail }) => detail)
    expect(entries.map(({ action }) => action)).toEqual(['fact', 'attested', 'attested'])
    expect(fact).toMatchObject({
      source: 'payment',
      derived_outcome: null,
      ended_at: '2026-01-01T00:00:00.000Z',
    })
    for (const detail of [first, amendment])
      expect(detail).toMatchObject({
        interaction_id: fact.interaction_id,
        evaluator_anchor_hash: fact.caller_anchor_hash,
      })
    for (const secret of [honest.address, honest.transaction])
      expect(JSON.stringify([fact, first])).not.toContain(secret.slice(2))

    expect(await attest(honest, 'OK', { subject: SISTER })).toBe('409 payment_used')
    expect(await attest(honest, 'OK', { capability: 'proofread' })).toBe('422 wrong_capability')
    expect(await attest(honest, 'OK', { transaction: cast.again, capability: 'proofread' })).toBe(
      'excluded ceiling',
    )
    expect(await attest(honest, 'FAILED', { transaction: cast.again, capability: 'proofread' })).toBe(
      'excluded ceiling',
    )
  })

  it("must be the signer's own verified payment, and a verdict on declared work", async () => {
    const { forged, listed, owner } = cast
    expect(await attest(forged, 'OK', { transaction: listed.transaction })).toBe('422 unwitnessed')
    expect(await attest(forged, 'OK', { transaction: cast.plain })).toBe('422 unwitnessed')
    expect(await attest(forged, 'OK', { capability: 'juggle' })).toBe('422 wrong_capability')
    expect(await attest(forged, 'VALUE_OK')).toBe('422 wrong_kind')
    expect(await attest(forged, 'OK', { network: SOLANA })).toBe('422 invalid_input')
    expect(await attest(forged, 'OK', { subject: 'one.test' })).toBe('422 not_enrolled')
    expect(await attest(owner)).toBe('excluded self_dealing')
  })

  it('gives nothing to a hundred fresh wallets that pay a cent', async () => {
    const replies = new Set()
    for (const [nth, wallet] of cast.fresh.entries())
      replies.add(await attest(wallet, nth % 2 ? 'OK' : 'FAILED_SILENT'))
    expect([...replies]).toEqual(['422 no_standing'])
  })

  it('gives one to a funding cluster with standing, and none to a swarm that pays as one', async () => {
    const replies = []
    for (const wallet of [...cast.family, cast.swarm[0]]) replies.push(await attest(wallet, 'FAILED_SILENT'))
    expect(replies).toEqual(['attested', ...times(3, () => 'excluded ceiling'), '422 not_independent'])
  })

  it("does not let a rival's dust merge two buyers", async () => {
    for (const wallet of cast.targets) expect(await attest(wallet)).toBe('attested')
  })

  it("must fit the subject's own price, at a wallet that is credited to it", async () => {
    expect(await attest(cast.odd)).toBe('422 no_such_price')
    expect(await attest(cast.dear)).toBe('422 no_such_price')
    expect(await attest(cast.dear, 'OK', { subject: SISTER })).toBe('attested')
    expect(await attest(cast.forged, 'OK', { subject: 'borrower.test' })).toBe('422 not_credited')
  })

  it('takes criticism but no praise from a buyer that the seller refunded, funded or named as its own', async () => {
    for (const wallet of [cast.refunded, cast.shill, cast.claimed]) {
      const replies = []
      for (const outcome of ['OK', 'FAILED_SILENT', 'OK_CORRECTED', 'FAILED'])
        replies.push(await attest(wallet, outcome))
      expect(replies).toEqual(['422 not_independent', 'attested', '422 not_independent', 'attested'])
    }
    expect(await attest(cast.dusted)).toBe('attested')
  })

  it("lists a wallet's payments with their obstacles, the same before it attests as after", async () => {
    const { listed } = cast
    const before = await paymentsOf(listed.key)
    expect(before).toMatchObject([
      { transaction: cast.latest, amount: String(PRICE), obstacle: null, praiseObstacle: null },
      { interactionId: paymentInteractionId(BASE, listed.transaction) },
    ])
    expect(await attest(listed)).toBe('attested')
    expect(await paymentsOf(listed.key)).toEqual(before)
    expect(await paymentsOf(cast.odd.key)).toMatchObject([{ obstacle: { code: 'no_such_price' } }])
    expect(await paymentsOf(cast.shill.key)).toMatchObject([
      { obstacle: null, praiseObstacle: { code: 'not_independent' } },
    ])
    expect(await paymentsOf(listed.key, 'one.test')).toMatchObject([{ obstacle: { code: 'not_enrolled' } }])
    expect([
      await paymentsOf(addressOf('nobody')),
      await paymentsOf('%00'),
      await paymentsOf(listed.key, '\0'),
    ]).toEqual([[], 400, 404])
  })

  it('asks a smart wallet that has paid, and tells an outage from a forgery', async () => {
    const { node } = market
    const { smart } = cast
    const chain = await startChain({ chainId: 8453, timestamp: nightOf(1).getTime() / 1000 })
    onTestFinished(() => chain.close())
    // It answers isValidSignature with the word that it has stored under the hash.
    await chain.client.setCode({ address: smart.address, bytecode: '0x6004355460005260206000f3' })
    const body = await bodyOf(smart, 'OK')

    node.intercept = (method) =>
      method === 'eth_call' ? rpcError(-32000, 'the method is not allowed') : undefined
    expect(await send(body)).toBe('503 chain_unavailable')
    expect(await attest(smart, 'OK', { transaction: cast.plain })).toBe('401 bad_signature')

    node.intercept = async (method, params) => {
      if (method !== 'eth_call') return undefined
      const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
      const reply = await fetch(chain.url, {
        method: 'POST',
        body: request,
        headers: { 'content-type': 'application/json' },
      })
      return { text: await reply.text() }
    }
    expect(await send(body)).toBe('401 bad_signature')
    expect(await send({ ...(await bodyOf(cast.forged, 'OK')), outcome: 'FAILED' })).toBe('401 bad_signature')
    const approval = { index: hashMessage(attestationText(body)), value: pad('0x1626ba7e', { dir: 'right' }) }
    await chain.client.setStorageAt({ address: smart.address, ...approval })
    expect(await send(body)).toBe('attested')
  })

  it('takes a Solana wallet, whose key and signature are in base58', async () => {
    const { db } = bureau
    const signer = signerNamed('solana')
    const inBase58 = (text) => base58.encode(base64.decode(text))
    const payer = {
      key: inBase58(signer.key),
      sign: async (text) => inBase58(await signer.sign(text)),
      transaction: '5Sig',
    }
    const onSolana = async (table, where, changes) => {
      const row = await table.findFirstOrThrow({ where })
      await table.create({ data: { ...row, network: SOLANA, ...changes } })
    }
    const { address, transaction } = cast.slow
    await onSolana(db.quote, { amount: PRICE, endpoint: { href: `http://${SHOP}/paid` } }, { wallet: 'Shop' })
    await onSolana(
      db.transfer,
      { transaction },
      { transaction: '5Sig', sender: payer.key, payer: payer.key, recipient: 'Shop' },
    )
    expect(await attest(payer, 'OK', { network: SOLANA })).toBe('422 not_screened')
    await onSolana(
      db.payerStanding,
      { payer: address },
      { payer: payer.key, cluster: payer.key, wallet: 'Shop' },
    )
    expect(await attest(payer, 'OK', { network: SOLANA })).toBe('attested')
    expect(await verifies(await db.signedSubmission.findFirstOrThrow({ where: { signer: payer.key } }))).toBe(
      true,
    )
  })

  it('waits for the nightly run, and keeps its limits when clusters drift', async () => {
    const { drifting, twins } = cast
    for (const wallet of [drifting, twins[0]]) expect(await attest(wallet)).toBe('attested')
    const second = drifting.pay(3, 2)
    expect(await attest(drifting, 'OK', { transaction: second })).toBe('422 unwitnessed')
    await market.run(2)
    bureau.wait({ days: 1 })
    const regroup = (payers, cluster) =>
      bureau.db.payerStanding.updateMany({
        where: { payer: { in: payers.map(({ address }) => address) } },
        data: { cluster },
      })
    await regroup([drifting], 'found since')
    await regroup(twins, 'common root')
    expect(await attest(drifting, 'OK', { transaction: second })).toBe('excluded ceiling')
    expect(await attest(drifting, 'FAILED')).toBe('attested')
    expect(await attest(twins[1])).toBe('excluded ceiling')
  })

  it('is late after 30 days', async () => {
    bureau.wait({ ms: 29 * DAY_MS })
    expect([await attest(cast.slow), await attest(cast.honest, 'FAILED')]).toEqual(['422 late', '422 late'])
  })
})
