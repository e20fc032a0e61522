import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { describe, expect, it, onTestFinished } from 'vitest'
import { DAY_MS } from '@/lib/core/time'
import { startChain } from '@/sandbox/chain/anvil'
import { USDC, usdcAbi } from '@/sandbox/chain/contracts'
import { addressOf, rpcError } from '@/test/base-node'
import { hoursBefore, Market } from '@/test/database-market'
import { nightOf } from '@/test/database-world'

const usdc = { address: USDC[8453], abi: usdcAbi }
const SELLER = addressOf('P')

/** A seller on a real anvil, behind a node that takes so many blocks at a time. */
async function setUp(cap = 1) {
  const chain = await startChain({ chainId: 8453, timestamp: (nightOf(0).getTime() - 20 * DAY_MS) / 1000 })
  onTestFinished(() => chain.close())
  const { client } = chain
  const market = await Market.create()
  market.sell('http://shop.test/paid', 'P', 10_000)
  const hooks = { beforeLogs: async () => {} }
  market.world.sites['base.rpc.test'] = async ({ body }) => {
    const { method, params } = JSON.parse(body)
    if (method === 'eth_getLogs') {
      if (params[0].toBlock - params[0].fromBlock >= cap)
        return rpcError(-32614, `eth_getLogs is limited to a ${cap} range`, 413)
      await hooks.beforeLogs()
    }
    const reply = await fetch(chain.url, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    })
    return { text: await reply.text() }
  }

  const write = async (call) => client.waitForTransactionReceipt({ hash: await client.writeContract(call) })
  const buyers = ['A', 'B', 'C'].map(addressOf)
  for (const account of buyers) {
    await client.setBalance({ address: account, value: 10n ** 18n })
    await write({ ...usdc, account, functionName: 'mint', args: [account, 10n ** 12n] })
  }
  const startAt = (time) => client.setNextBlockTimestamp({ timestamp: BigInt(time / 1000) })

  /** Transfers of as many different amounts, a block each. */
  async function trade(time, count, base) {
    await startAt(time)
    for (let index = 0; index < count; index++) {
      const args = [SELLER, BigInt(base + index)]
      await write({ ...usdc, account: buyers[index % 3], functionName: 'transfer', args })
    }
  }

  async function finalizeBy(night) {
    await startAt(nightOf(night).getTime() - 600_000)
    await client.mine({ blocks: 3 })
  }

  /** What Assay published, beside what the chain's own logs and balance say. */
  async function expectChainTotals() {
    const logs = await client.getContractEvents({
      ...usdc,
      eventName: 'Transfer',
      args: { to: SELLER },
      fromBlock: 0n,
    })
    const balance = await client.readContract({ ...usdc, functionName: 'balanceOf', args: [SELLER] })
    expect(logs.length).toBeGreaterThan(0)
    expect((await market.world.published()).wallets).toMatchObject([
      { coverage: 1, transfers: { count: logs.length, volume: String(balance), payers: 3 } },
    ])
  }
  return { market, client, hooks, trade, finalizeBy, expectChainTotals }
}

describe("totals equal the chain's", () => {
  it('after repeated runs, and after reading the same blocks again', async () => {
    const { market, trade, finalizeBy, expectChainTotals } = await setUp()
    await trade(hoursBefore(0, 24), 6, 100)
    await finalizeBy(0)
    await market.run()
    await market.world.run({ at: new Date(nightOf(0).getTime() + 1000) })
    await expectChainTotals()
    await market.world.db.watch.deleteMany()
    await market.world.run({ at: new Date(nightOf(0).getTime() + 2000) })
    await expectChainTotals()
  })

  it('without what is not yet final', async () => {
    const { market, client, trade, finalizeBy, expectChainTotals } = await setUp()
    await trade(hoursBefore(0, 24), 6, 100)
    await finalizeBy(0)
    const id = await client.snapshot()
    await trade(nightOf(0).getTime() - 60_000, 2, 5000)
    await market.run()
    await client.revert({ id })
    await expectChainTotals()
  })

  it.each([
    ['longer', 9],
    ['shorter', 1],
  ])('after final blocks are replaced by a %s chain', async (_, replacements) => {
    const { market, client, trade, finalizeBy, expectChainTotals } = await setUp()
    await trade(hoursBefore(0, 24), 3, 100)
    await finalizeBy(0)
    await market.run()
    const id = await client.snapshot()
    await trade(hoursBefore(1, 12), 5, 2000)
    await finalizeBy(1)
    await market.run()
    await expectChainTotals()

    await client.revert({ id })
    await trade(hoursBefore(1, 11), replacements, 30_000)
    await finalizeBy(2)
    await market.run()
    await expectChainTotals()
  })

  it('after blocks are replaced in the middle of a scan', async () => {
    const { market, client, hooks, trade, finalizeBy, expectChainTotals } = await setUp()
    const id = await client.snapshot()
    await trade(hoursBefore(0, 24), 8, 100)
    await finalizeBy(0)
    let [asked, reorg] = [0, undefined]
    hooks.beforeLogs = async () => {
      if (++asked < 12) return
      reorg ??= client
        .revert({ id })
        .then(() => trade(hoursBefore(0, 23), 10, 7000))
        .then(() => finalizeBy(0))
      await reorg
    }
    await market.run()
    expect(reorg).toBeDefined()
    await expectChainTotals()
  })

  it('after kill -9 in the middle of a scan, which goes on from its last commit', async () => {
    const { market, client, hooks, trade, finalizeBy, expectChainTotals } = await setUp(500)
    const { config, db } = market.world
    // More blocks apart than a first page spans.
    await trade(hoursBefore(0, 48), 5, 100)
    await client.mine({ blocks: 2100 })
    await trade(hoursBefore(0, 24), 5, 200)
    await finalizeBy(0)
    const child = spawn(
      process.execPath,
      ['--import', 'tsx', 'test/run-once.ts', JSON.stringify({ config, at: nightOf(0) })],
      {
        stdio: 'inherit',
      },
    )
    hooks.beforeLogs = async () => {
      if ((await db.transfer.count()) > 0) child.kill('SIGKILL')
    }
    expect((await once(child, 'exit'))[1]).toBe('SIGKILL')
    expect(await db.transfer.count()).toBe(5)

    hooks.beforeLogs = async () => {}
    await market.run()
    await expectChainTotals()
    expect(await db.run.count()).toBe(1)
  })
})
