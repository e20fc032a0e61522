import { beforeAll, describe, expect, it } from 'vitest'
import { recheckSome } from '@/lib/accounts/claims/nightly'
import { recheckWallet } from '@/lib/accounts/wallet-recheck'
import { BASE, ETHEREUM, SOLANA } from '@/lib/core/networks'
import { addDays } from '@/lib/core/time'
import { type LocalChain, startChain } from '@/sandbox/chain/anvil'
import { smartWalletAbi } from '@/sandbox/chain/contracts'
import { signAsSmartWallet, smartWalletAddress, smartWalletDeployment } from '@/sandbox/chain/smart-wallet'
import { evmAddress } from '@/sandbox/keys'
import { cleanUpLater } from '@/test/clean-up'
import { Site } from '@/test/database-site'
import { answerChallenge, evmWallet, solanaWallet } from '@/test/database-wallets'
import { bazaarItem, nightOf } from '@/test/database-world'

const [NODE, SHARED] = ['base.rpc.test', 'http://shared.hosting.test']
const [seller, listed, stranger, polygon, leaver] = ['seller', 'listed', 'stranger', 'polygon', 'leaver'].map(
  evmWallet,
)
const solana = solanaWallet('seller')

/** It signs by ERC-6492 or, given the key of its present owner, by ERC-1271. */
const smartWallet = (name, owner = undefined) => ({
  address: smartWalletAddress(name).toLowerCase(),
  sign: owner ? evmWallet(owner).sign : (message) => signAsSmartWallet(name, message),
})

let site: Site
let chain: LocalChain
const terms = new Map()

const optionOf = ({ address }, network = BASE) => {
  return { scheme: 'exact', network, asset: 'token', payTo: address, amount: '1000', maxTimeoutSeconds: 60 }
}

/** Every route is listed with one wallet, whatever it quotes. */
function sell(url, ...accepts) {
  if (!terms.has(url)) site.world.items.push(bazaarItem(url, { accepts: [optionOf(listed)] }))
  terms.set(url, {
    status: 402,
    headers: { 'payment-required': btoa(JSON.stringify({ x402Version: 2, accepts })) },
  })
  site.world.sites[new URL(url).host] = (asked) => terms.get(asked.url.href)
}

function redirect(url, location) {
  sell(url)
  terms.set(url, { status: 302, headers: { location } })
}

function serveChain(host, { url }) {
  site.world.sites[host] = async ({ body }) => {
    const answer = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
    return { text: await answer.text() }
  }
}

const answerClaim = (wallet, service, as = null) =>
  answerChallenge(site, wallet, { purpose: 'claim', service }, as)
const send = (body, as = null) => site.call('POST /api/v1/claims/wallet', { body, as })
const claim = async (wallet, service, as = null) => send(await answerClaim(wallet, service, as), as)
const accountOf = (as) => site.call('GET /api/v1/account', { as })
const recheck = async ({ data }) =>
  recheckWallet(
    site.bureau,
    await site.db.proof.findUniqueOrThrow({ where: { id: data.proof.id } }),
    site.bureau.now(),
  )

beforeAll(async () => {
  const [ethereum, base] = await Promise.all([startChain({ chainId: 1 }), startChain({ chainId: 8453 })])
  for (const { close } of [ethereum, base]) cleanUpLater(close)
  chain = base
  site = await Site.open()
  serveChain(NODE, base)
  serveChain('ethereum.rpc.test', ethereum)

  sell('http://shop.test/a', optionOf(seller), optionOf(solana, SOLANA), optionOf(polygon, 'eip155:137'))
  sell(`http://shop.test/pay/${stranger.address}`, optionOf(stranger))
  sell('http://shop.test/go?to=https%3A%2F%2Fother.test', optionOf(stranger))
  const smart = ['unborn', 'born', 'sold', 'shared'].map((name) => optionOf(smartWallet(name)))
  sell('http://smart.test/a', ...smart)
  for (const host of ['moved', 'down']) sell(`http://${host}.test/a`, optionOf(leaver))
  for (const url of ['http://lure.test/a', 'http://api.hop.test/a', `${SHARED}/@eve/lure/a`])
    sell(url, optionOf(stranger))
  redirect('http://open.test/go', 'http://lure.test/a')
  redirect('http://hop.test/go', 'http://api.hop.test/a')
  redirect('http://www.hop.test/go', 'http://lure.test/back')
  redirect('http://lure.test/back', 'http://api.hop.test/a')
  redirect(`${SHARED}/@ann/moon/go`, `${SHARED}/@eve/lure/a`)
  await site.world.run()
})

describe('a claim by a plain key', () => {
  it('verifies a quoted wallet with a public signature, and signs its holder in', async () => {
    const { status, data, headers } = await claim(seller, 'https://bureau.example/services/shop.test')
    expect(status).toBe(201)
    expect(data.proof).toMatchObject({
      ...{ subject: 'shop.test', role: 'wallet_holder', state: 'verified', network: 'eip155' },
      ...{ holds: seller.address, method: 'quote', source: 'http://shop.test/a' },
      signature: await seller.sign(data.proof.message),
    })
    expect(data.proof.message).toMatch(/credits this wallet's demand to shop\.test.*will be public/)
    expect(headers.get('set-cookie')).toContain(data.session.token)
  })

  it("joins the signed-in account, or else moves to the wallet's own", async () => {
    const [first, second] = [await site.user(), await site.user()]
    const made = await claim(solana, 'shop.test', first)
    expect(made.data).toMatchObject({ session: null, switchedAccount: false, proof: { network: SOLANA } })

    const { id } = made.data.proof
    await site.db.proof.update({ where: { id }, data: { state: 'lapsed', misses: 3, endedAt: nightOf(0) } })
    const renewed = await claim(solana, 'shop.test', second)
    expect(renewed).toMatchObject({
      status: 200,
      data: { switchedAccount: true, proof: { id, state: 'verified', endedAt: null } },
    })
    expect((await accountOf(renewed.data.session)).data.id).toBe(first.id)
    expect((await accountOf(second)).code).toBe('session_ended')
  })

  it('makes one proof of a double submit, on a network that we do not read', async () => {
    const answers = [await answerClaim(polygon, 'shop.test'), await answerClaim(polygon, 'shop.test')]
    const raced = await Promise.all([answers[0], ...answers].map((answer) => send(answer)))
    expect(raced.map(({ status }) => status).sort()).toEqual([200, 201, 401])
    expect(await site.db.proof.count({ where: { holds: polygon.address } })).toBe(1)
  })

  it.each([
    ['only listed', listed],
    ["quoted only at an address of its lister's making", stranger],
  ])('is refused at once for a wallet that is %s', async (_, { address }) => {
    const body = { purpose: 'claim', service: 'shop.test', address }
    const refusal = await site.call('POST /api/v1/challenges', { body })
    expect(refusal).toMatchObject({ status: 403, detail: expect.stringContaining(seller.address) })
    expect(refusal.wallets.map((wallet) => wallet.network).sort()).toEqual(['eip155:137', BASE, SOLANA])
  })

  it.each([
    ['shop.test', 'may only be echoing'],
    ['open.test', 'redirect'],
  ])('says why a quote by %s ties no wallet', async (service, cause) => {
    await expect(claim(stranger, service)).rejects.toThrow(cause)
  })

  it.each([
    ['open.test', 403],
    ['www.hop.test', 403],
    ['shared.hosting.test~ann~moon', 403],
    ['hop.test', 201],
  ])("follows a redirect from %s only within its owner's site: %i", async (service, status) => {
    const body = { purpose: 'claim', service, address: stranger.address }
    expect((await site.call('POST /api/v1/challenges', { body })).status).toBe(status)
    const { data } = await site.call(`GET /api/v1/services/${service}`)
    expect(data.endpoints.find(({ url }) => url.endsWith('/go')).verdict).toBe('confirmed')
    expect(JSON.stringify(data)).not.toContain('isRelayed')
  })

  it('takes the owner of a proven identity, for as long as it owns it', async () => {
    const [owner, agentWallet] = [evmWallet('owner'), evmWallet('agent')]
    const id = { network: BASE, agentId: 7 }
    const held = { owner: owner.address, wallet: agentWallet.address }
    await site.db.identity.create({ data: { ...id, ...held, block: 1, uriForm: 'inline', uriDigest: '' } })
    await site.db.identityClaim.create({ data: { ...id, serviceId: 'shop.test', finding: 'unchecked' } })
    const setProof = (finding, provenAt) => site.db.identityClaim.updateMany({ data: { finding, provenAt } })
    await expect(claim(owner, 'shop.test')).rejects.toThrow('owns no proven ERC-8004 identity')

    await setProof('confirmed', nightOf(0))
    await expect(claim(agentWallet, 'shop.test')).rejects.toThrow('owns no proven ERC-8004 identity')
    const made = await claim(owner, 'shop.test')
    expect(await recheck(made)).toMatchObject({ outcome: 'holds', method: 'identity', source: '#7 on Base' })
    await setProof('unreachable', null)
    expect((await recheck(made)).outcome).toBe('unreachable')
    await site.db.identity.updateMany({ data: { owner: stranger.address } })
    expect((await recheck(made)).outcome).toBe('gone')
  })
})

describe('a claim by a smart wallet', () => {
  async function deploy(name) {
    await chain.client.setBalance({ address: evmAddress(name), value: 10n ** 18n })
    await chain.client.sendTransactionSync({ account: evmAddress(name), ...smartWalletDeployment(name) })
  }
  const handOver = (name, to) =>
    chain.client.writeContractSync({
      ...{ account: evmAddress(name), address: smartWalletAddress(name), abi: smartWalletAbi },
      ...{ functionName: 'setOwner', args: [evmAddress(to)] },
    })

  it('holds on its own chain, before it is deployed and after', async () => {
    await deploy('born')
    for (const wallet of [smartWallet('unborn'), smartWallet('born', 'born')]) {
      const made = await claim(wallet, 'smart.test')
      expect(made.data.proof).toMatchObject({ holds: wallet.address, network: BASE, state: 'verified' })
      expect((await recheck(made)).outcome).toBe('holds')
    }
    expect((await claim(smartWallet('born', 'stranger'), 'smart.test')).code).toBe('bad_signature')
  })

  it.each([
    [ETHEREUM, smartWallet('born', 'born'), 'bad_signature', 'that it is one on Ethereum'],
    [ETHEREUM, smartWallet('unborn'), 'wallet_not_tied', 'Switch the wallet to base'],
    ['eip155:137', smartWallet('unborn'), 'unsupported_chain', 'no node on polygon'],
  ])('is refused on %s', async (network, wallet, code, cause) => {
    const refusal = await claim({ ...wallet, network }, 'smart.test')
    expect(refusal).toMatchObject({ code, detail: expect.stringContaining(cause) })
  })

  it('reads an outage as "try again", and takes the same signature afterwards', async () => {
    const made = await claim(smartWallet('unborn'), 'smart.test')
    const answer = await answerClaim(smartWallet('unborn'), 'smart.test')
    site.world.sites[NODE] = () => ({ status: 502 })
    expect(await send(answer)).toMatchObject({ status: 503, detail: expect.stringContaining('try again') })
    expect((await recheck(made)).outcome).toBe('unknown')
    serveChain(NODE, chain)
    expect((await send(answer)).status).toBe(200)
  })

  it('ends with its session when the wallet changes hands', async () => {
    await deploy('sold')
    const made = await claim(smartWallet('sold'), 'smart.test')
    await handOver('sold', 'buyer')
    expect(await recheck(made)).toMatchObject({ outcome: 'gone', finding: expect.stringContaining('owner') })
    expect((await accountOf(made.data.session)).code).toBe('session_ended')
    expect((await claim(smartWallet('sold', 'buyer'), 'smart.test')).data.proof.state).toBe('verified')
  })

  it("is not renewed into a former owner's account, even before the nightly check", async () => {
    await deploy('shared')
    const former = await site.user(evmWallet('shared').address)
    const { id } = (await claim(smartWallet('shared'), 'smart.test', former)).data.proof
    await handOver('shared', 'buyer')
    const { data } = await claim(smartWallet('shared', 'buyer'), 'smart.test')
    expect((await accountOf(data.session)).data.id).not.toBe(former.id)
    expect((await accountOf(former)).data.wallets).toHaveLength(1)
    expect((await site.db.proof.findUniqueOrThrow({ where: { id } })).state).toBe('lapsed')
  })

  describe('that has claimed nothing', () => {
    const signIn = async (wallet) =>
      (await site.call('POST /api/v1/sessions', { body: await answerChallenge(site, wallet) })).data
    const night = (days) =>
      recheckSome(site.world.context(), { id: 1000 + days, asOf: addDays(site.bureau.now(), days) })

    it('signs its former owner out, and gives the new one a fresh account', async () => {
      await deploy('idle')
      const former = await signIn(smartWallet('idle'))
      await signIn(smartWallet('idle', 'idle'))
      const { id } = (await accountOf(former)).data
      await handOver('idle', 'buyer')
      const present = await signIn(smartWallet('idle', 'buyer'))
      expect((await accountOf(former)).code).toBe('session_ended')
      expect((await accountOf(present)).data.id).not.toBe(id)
    })

    it("leaves its former owner's account on the first night that its chain answers", async () => {
      await deploy('linked')
      const as = await site.user(evmWallet('linked').address)
      const body = await answerChallenge(site, smartWallet('linked'), { purpose: 'link' }, as)
      await site.call('POST /api/v1/account/wallets', { body, as })
      await handOver('linked', 'buyer')
      site.world.sites[NODE] = () => ({ status: 502 })
      expect(await night(1)).toBe(true)
      expect((await accountOf(as)).data.wallets).toHaveLength(2)
      serveChain(NODE, chain)
      await night(2)
      expect((await accountOf(as)).data.wallets).toHaveLength(1)
    })
  })
})

it('a tie ends when the wallet is replaced, and only falls silent when the service is down', async () => {
  const [moved, down] = [await claim(leaver, 'moved.test'), await claim(leaver, 'down.test')]
  const late = await answerClaim(leaver, 'moved.test')
  sell('http://moved.test/a', optionOf(seller))
  site.world.sites['down.test'] = () => ({ status: 500 })
  await site.world.run()
  expect([(await recheck(moved)).outcome, (await recheck(down)).outcome]).toEqual(['gone', 'holds'])
  expect((await send(late)).code).toBe('wallet_not_tied')

  await site.world.run({ at: nightOf(8) })
  expect(await recheck(down)).toMatchObject({
    outcome: 'unreachable',
    finding: expect.stringContaining('last quoted this wallet on 2026-01-01'),
  })
})
