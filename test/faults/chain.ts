import pLimit from 'p-limit'
import { encodeFunctionData } from 'viem'
import { BASE, USDC } from '@/lib/core/networks'
import { DAY_MS } from '@/lib/core/time'
import { type LocalChain, startChain } from '@/sandbox/chain/anvil'
import { usdcAbi } from '@/sandbox/chain/contracts'
import { evmAddress } from '@/sandbox/keys'
import { localFacilitator } from '@/sandbox/x402/facilitator'
import { askFacilitator, askNode, callUsdc, clientOf, usdcHeldBy } from '../anvil'
import { cleanUpLater } from '../clean-up'
import type { Site } from '../database-world'

export const SELLER = evmAddress('seller').toLowerCase()
export const TERMS = {
  scheme: 'exact',
  network: BASE,
  asset: USDC[BASE],
  payTo: SELLER,
  amount: '1000',
  maxTimeoutSeconds: 600,
  extra: { name: 'USD Coin', version: '2' },
}

/** Base on anvil with the SDK's facilitator. One seller is paid on it, and so are audits. */
export class Chain {
  /** When the seller was paid. */
  readonly sales: Date[] = []
  readonly #inTurn = pLimit(1)
  readonly #facilitator = localFacilitator('private', {
    open: async () => this.anvil.client,
    send: ({ from, data }) => this.#send(from, data),
  })

  private constructor(private readonly anvil: LocalChain) {}

  static async start(): Promise<Chain> {
    const anvil = await startChain({ chainId: 8453, timestamp: Math.floor((Date.now() - 9 * DAY_MS) / 1000) })
    cleanUpLater(anvil.close)
    const chain = new Chain(anvil)
    await anvil.client.setNextBlockTimestamp({ timestamp: BigInt(Math.floor(Date.now() / 1000)) })
    for (const name of ['ann', 'bob', 'facilitator#private'])
      await anvil.client.setBalance({ address: evmAddress(name), value: 10n ** 20n })
    for (const name of ['ann', 'bob'])
      await chain.#send(
        name,
        encodeFunctionData({ abi: usdcAbi, functionName: 'mint', args: [evmAddress(name), 10n ** 10n] }),
      )
    return chain
  }

  readonly node: Site = (asked) => askNode(this.anvil, asked)

  readonly facilitator: Site = (asked) => askFacilitator(this.#facilitator, asked)

  /** One more payment to the seller, made final. */
  async sell(): Promise<void> {
    const payment = await clientOf('bob').createPaymentPayload({
      x402Version: 2,
      resource: { url: 'http://shop.test' },
      accepts: [TERMS],
    })
    const { success, errorReason } = await this.#facilitator.settle(payment, TERMS)
    if (!success) throw new Error(errorReason)
    this.sales.push(new Date())
    await this.mine()
  }

  mine(): Promise<void> {
    return this.anvil.client.mine({ blocks: 2 })
  }

  /** What has been paid for audits. */
  takings(): Promise<bigint> {
    return usdcHeldBy(this.anvil, 'treasury')
  }

  #send(from: string, data) {
    return this.#inTurn(() => callUsdc(this.anvil, from, data))
  }
}
