import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { decodePaymentRequiredHeader, decodePaymentResponseHeader } from '@x402/core/http'
import { ExactEvmScheme } from '@x402/evm/exact/client'
import { ExactEvmSchemeV1 } from '@x402/evm/exact/v1/client'
import { wrapFetchWithPayment, x402Client } from '@x402/fetch'
import { createPublicClient, http, parseEventLogs } from 'viem'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { IDENTITY_REGISTRY, identityRegistryAbi, USDC, usdcAbi } from './chain/contracts'
import { Clock, unixSeconds } from './clock'
import { eventsBetween } from './economy/story'
import { cidOf } from './hosting/ipfs'
import { loopbackFetch } from './hosting/loopback'
import { evmAccount, evmAddress } from './keys'
import { startSandbox } from './server'

// One story runs through this file, since living through its days is what takes the time.
const dataDir = mkdtempSync(join(tmpdir(), 'assay-economy-'))
const firstNight = new Date(Date.now() - 6 * 3_600_000)
const epoch = firstNight.toISOString()
const opened = []

async function open(setting) {
  const sandbox = await startSandbox(dataDir)
  opened.push(sandbox)
  sandbox.setClock({ epoch, ...setting })
  const fetch = loopbackFetch(() => sandbox.port)
  const [base, ...others] = ['base', 'ethereum', 'arbitrum'].map((name) =>
    createPublicClient({
      transport: http(`http://${name}.rpc.test`, { fetchFn: fetch, retryCount: 0 }),
      cacheTime: 0,
    }),
  )
  const heads = () => Promise.all([base, ...others].map(async (client) => (await client.getBlock()).hash))
  const post = (url, body) =>
    fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
  return { ...sandbox, fetch, post, base, chains: [base, ...others], heads }
}

function payAs(holder, url) {
  const client = new x402Client()
    .register('eip155:*', new ExactEvmScheme(evmAccount(holder)))
    .registerV1('base', new ExactEvmSchemeV1(evmAccount(holder)))
  return wrapFetchWithPayment(first.fetch, client)(url)
}

async function transactionsOn(client) {
  const length = Number(await client.getBlockNumber()) + 1
  const blocks = await Promise.all(
    Array.from({ length }, (_, n) => client.getBlock({ blockNumber: BigInt(n) })),
  )
  return blocks.flatMap(({ transactions, timestamp }) =>
    transactions.map((hash) => ({ hash, time: Number(timestamp) })),
  )
}

let first = null
beforeAll(async () => {
  first = await open({ at: null, holdChains: true })
})
afterAll(async () => {
  await Promise.all(opened.splice(0).map((sandbox) => sandbox.close()))
  rmSync(dataDir, { recursive: true })
})

describe('the first night', () => {
  it('has no chain before it', async () => {
    await expect(first.base.getBlockNumber()).rejects.toThrow('begin with its next run')
    const refused = await payAs('visitor', 'http://unlisted-paid.test/quote')
    expect(decodePaymentRequiredHeader(refused.headers.get('payment-required')).error).toBe(
      'settlement_unavailable',
    )
  })

  it('has every event once, at its own time, though two commands lived through it together', async () => {
    const second = await open({ at: addDays(firstNight, -2.5).toISOString() })
    first.setClock({ epoch, at: epoch })
    await Promise.all([first.catchUp(), second.catchUp()])
    expect(await second.heads()).toEqual(await first.heads())
    await opened.pop().close()

    const clock = new Clock()
    clock.set({ epoch, at: null })
    const planned = eventsBetween(clock, unixSeconds(clock.startOf(-4)), unixSeconds(firstNight))
    const mined = []
    for (const client of first.chains) {
      const transactions = await transactionsOn(client)
      const receipts = await Promise.all(transactions.map(client.getTransactionReceipt))
      expect(receipts.filter(({ status }) => status !== 'success')).toEqual([])
      expect(Number((await client.getBlock({ blockTag: 'finalized' })).timestamp)).toBe(
        unixSeconds(firstNight) - 4,
      )
      mined.push(...transactions.map(({ time }) => time))
    }
    expect(mined.sort()).toEqual(planned.map(({ time }) => time))
  })

  it('holds the chains while nights are still to be simulated', async () => {
    const before = await first.heads()
    first.setClock({ epoch, at: null, holdChains: true })
    expect(await first.heads()).toEqual(before)
  })

  it('has identities whose wallet, file and domain agree', async () => {
    const read = (functionName) =>
      first.base.readContract({
        address: IDENTITY_REGISTRY,
        abi: identityRegistryAbi,
        functionName,
        args: [1n],
      })
    expect(await read('getAgentWallet')).toBe(evmAddress('api.pixelplover.test'))
    const cid = (await read('tokenURI')).replace('ipfs://', '')
    const file = await (await first.fetch(`http://ipfs.gateway.test/ipfs/${cid}`)).json()
    const proof = await first.fetch(
      new URL('/.well-known/agent-registration.json', file.services[0].endpoint),
    )
    const registrations = [{ agentId: 1, agentRegistry: `eip155:8453:${IDENTITY_REGISTRY}` }]
    expect([file, await proof.json()]).toMatchObject([{ registrations }, { registrations }])
    expect(cidOf('')).toBe('bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku')
  })

  it("limits Base's log ranges, and takes no writes", async () => {
    await expect(first.base.getLogs({ fromBlock: 1n, toBlock: 101n })).rejects.toThrow(
      'limited to a 100 range',
    )
    await expect(first.base.getLogs({ fromBlock: 'earliest' })).rejects.toThrow('limited to a 100 range')
    expect(await first.base.getLogs({ fromBlock: 1n, toBlock: 100n })).not.toEqual([])
    await expect(first.base.request({ method: 'evm_mine' })).rejects.toThrow('only reads')
  })
})

describe('in real time', () => {
  beforeAll(async () => {
    first.setClock({ epoch, at: null })
    await first.post('http://faucet.test/', { address: evmAddress('visitor') })
  })

  it.each([
    ['http://cloudmarrow.test/forecast', 'payment-response', 'north', 1000n],
    ['http://crossrate.test/rate', 'x-payment-response', 'south', 500n],
  ])('the official client pays %s, and the chain shows it', async (url, header, bazaar, value) => {
    const began = unixSeconds(new Date())
    const reply = await payAs('visitor', url)
    expect(reply.status).toBe(200)
    const hash = decodePaymentResponseHeader(reply.headers.get(header)).transaction
    const { from, logs, blockNumber } = await first.base.getTransactionReceipt({ hash })
    expect(parseEventLogs({ abi: usdcAbi, logs })).toMatchObject([
      { eventName: 'AuthorizationUsed' },
      { args: { from: evmAddress('visitor'), to: evmAddress(new URL(url).host), value } },
    ])
    const { signers } = await (await first.fetch(`http://${bazaar}.bazaar.test/supported`)).json()
    expect(signers['eip155:*'].map((signer) => signer.toLowerCase())).toEqual([from])
    expect((await first.base.getBlock({ blockNumber })).timestamp).toBeGreaterThanOrEqual(began)
    expect((await first.base.getBlock({ blockTag: 'finalized' })).number).toBeGreaterThanOrEqual(blockNumber)
  })

  it.each(['http://cloudmarrow.test/forecast', 'http://crossrate.test/rate'])(
    '%s refuses an empty wallet',
    async (url) => {
      expect((await payAs('pauper', url)).status).toBe(402)
    },
  )

  it('malformed requests are refused', async () => {
    const hollow = { x402Version: 1, scheme: 'exact', network: 'base', payload: {} }
    for (const payment of ['?', 'e30=', btoa(JSON.stringify(hollow))]) {
      const reply = await first.fetch('http://crossrate.test/rate', { headers: { 'X-PAYMENT': payment } })
      expect([reply.status, (await reply.json()).error]).toEqual([402, 'invalid_payload'])
    }
    expect((await first.post('http://faucet.test/', { address: 'me' })).status).toBe(400)
  })
})

describe('a restart', () => {
  const finalState = ({ base, heads }) =>
    Promise.all([
      heads(),
      base.getLogs({ fromBlock: 60n, toBlock: 159n }),
      base.readContract({
        address: USDC[8453],
        abi: usdcAbi,
        functionName: 'totalSupply',
        blockTag: 'finalized',
      }),
    ])

  it('brings back the same blocks, logs and state, from the checkpoint or in spite of it', async () => {
    first.setClock({ epoch, at: null, holdChains: true })
    const before = await finalState(first)
    await opened.pop().close()
    expect(await finalState(await open({ at: null, holdChains: true }))).toEqual(before)

    const folder = join(dataDir, 'chains', String(firstNight.getTime()))
    expect(readdirSync(folder)).toContain('checkpoint.json')
    writeFileSync(join(folder, 'checkpoint.json'), JSON.stringify({ position: 9, states: { 1: '0x00' } }))
    const replayed = await open({ at: null, holdChains: true })
    await replayed.catchUp()
    expect(await finalState(replayed)).toEqual(before)
  })
})
