// A site that sells audits, with anvil, the SDK's facilitator and a Solana node that a test can break.
import { decodePaymentRequiredHeader, encodePaymentSignatureHeader } from '@x402/core/http'
import type { FacilitatorClient } from '@x402/core/server'
import { encodeFunctionData } from 'viem'
import { afterEach, beforeAll, beforeEach, expect, vi } from 'vitest'
import type { Config } from '@/lib/core/config'
import { MINUTE_MS } from '@/lib/core/time'
import { reconcileOrders } from '@/lib/orders/reconcile'
import { type LocalChain, startChain } from '@/sandbox/chain/anvil'
import { usdcAbi } from '@/sandbox/chain/contracts'
import { evmAddress, solanaAddress } from '@/sandbox/keys'
import { referencedTransfer } from '@/sandbox/solana/drafts'
import { Ledger } from '@/sandbox/solana/ledger'
import { answer } from '@/sandbox/solana/rpc'
import { slotAt } from '@/sandbox/solana/slots'
import { localFacilitator } from '@/sandbox/x402/facilitator'
import { askFacilitator, askNode, callUsdc, clientOf, usdcHeldBy } from './anvil'
import { cleanUpLater } from './clean-up'
import { Site } from './database-site'

const SKILL = '---\nname: tides\ndescription: Reads tide tables.\n---\n\nSay when the tide turns.\n'
export const PRICE = 5_000_000n
export const [ann, bob, treasury] = ['ann', 'bob', 'treasury'].map(solanaAddress)
export const lower = (name) => evmAddress(name).toLowerCase()

export let site: Site
let chain: LocalChain
export let facilitator: FacilitatorClient
let settings: Config
export const solana = { ledger: new Ledger(), finalized: 0 }
const realNow = Date.now
let skippedMs = 0

export const usdc = (from, functionName, ...args) =>
  callUsdc(chain, from, encodeFunctionData({ abi: usdcAbi, functionName, args }))
export const takings = () => usdcHeldBy(chain, 'treasury')

export const honestly = (asked) => askFacilitator(facilitator, asked)

export function settleBy(settle) {
  site.world.sites['facilitator.test'] = (asked) =>
    (asked.url.pathname === '/settle' ? settle : honestly)(asked)
}

export function serveNodes() {
  site.world.sites['base.rpc.test'] = (asked) => askNode(chain, asked)
  site.world.sites['solana.rpc.test'] = ({ body }) => ({ json: answer(solana, JSON.parse(body)) })
}

/** A node that refuses, which is not retried with pauses as a dead one is. */
export function breakNode(name) {
  site.world.sites[`${name}.rpc.test`] = () => ({ status: 403 })
}

/** Moves on our clock, the clients' and Base's. */
export async function pass(ms) {
  skippedMs += ms
  site.bureau.wait({ ms: Date.now() - site.bureau.now() })
  await chain.client.increaseTime({ seconds: ms / 1000 })
  await chain.client.mine({ blocks: 1 })
}

export const post = (body, headers = {}) => site.call('POST /api/v1/orders', { body, headers })
export const upload = (headers = {}) => post(SKILL, { 'content-type': 'text/markdown', ...headers })
export const place = async () => (await upload()).data
export const read = async ({ id }) => (await site.call(`GET /api/v1/orders/${id}`)).data
export const pay = ({ id }, header = undefined) =>
  site.call(`POST /api/v1/orders/${id}/payment`, { headers: header ? { 'payment-signature': header } : {} })
export const jobsOf = ({ id }) => site.db.auditJob.findMany({ where: { orderId: id } })
export const refundsOf = ({ payments }) =>
  payments.map(({ refund }) => refund && `${refund.state} ${refund.amount} ${refund.cause}`)
export const settlements = () =>
  site.world.askedOf('facilitator.test').filter(({ pathname }) => pathname === '/settle').length

/** As a page that is left open sees it next. */
export function watch(order) {
  site.bureau.wait({ ms: order.state === 'awaiting_payment' ? 3000 : MINUTE_MS })
  return read(order)
}

/** As the order stands after the worker's round, with nobody watching. */
export async function reconciled(order, ms = 10_000) {
  await pass(ms)
  await reconcileOrders(site.bureau)
  const asked = site.world.asked.length
  const latest = await read(order)
  expect(site.world.asked).toHaveLength(asked)
  return latest
}

export { clientOf }

export async function sign(order, name = 'ann', changes = {}) {
  const required = decodePaymentRequiredHeader((await pay(order)).headers.get('payment-required'))
  Object.assign(required.accepts[0], changes)
  return encodePaymentSignatureHeader(await clientOf(name).createPaymentPayload(required))
}

/** What anyone who has seen an authorization can do. */
export function submit(header) {
  const payment = JSON.parse(atob(header))
  return facilitator.settle(payment, payment.accepted)
}

export const solanaPayOf = ({ waysToPay }) =>
  new URL(waysToPay.find(({ method }) => method === 'solana-pay').url)
const referenceOf = (order) => solanaPayOf(order).searchParams.get('reference')

export function transfer(orders, leg = {}, more = {}) {
  solana.finalized = Math.max(solana.finalized + 1, slotAt(site.bureau.now()))
  const draft = referencedTransfer(
    { from: ann, to: treasury, amount: PRICE, ...leg },
    [orders].flat().map(referenceOf),
  )
  return solana.ledger.add(solana.finalized, { ...draft, ...more }).signature
}

/** Each test starts with no orders, and with everything working. */
export function openCheckout() {
  beforeAll(async () => {
    ;[chain, site] = await Promise.all([startChain({ chainId: 8453 }), Site.open()])
    cleanUpLater(chain.close)
    settings = { ...site.bureau.config }
    facilitator = localFacilitator('private', {
      open: async () => chain.client,
      send: ({ from, data }) => callUsdc(chain, from, data),
    })
    for (const name of ['ann', 'bob', 'treasury', 'facilitator#private'])
      await chain.client.setBalance({ address: evmAddress(name), value: 10n ** 20n })
    for (const name of ['ann', 'bob']) await usdc(name, 'mint', evmAddress(name), 100n * PRICE)
  })

  beforeEach(async () => {
    vi.spyOn(Date, 'now').mockImplementation(() => realNow() + skippedMs)
    Object.assign(site.bureau.config, settings)
    serveNodes()
    settleBy(honestly)
    site.world.asked.length = 0
    await site.db.$executeRaw`TRUNCATE orders, audit_jobs CASCADE`
    await pass(0)
  })

  afterEach(() => vi.restoreAllMocks())
}
