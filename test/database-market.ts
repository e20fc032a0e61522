import type { Environment } from '@/lib/core/config'
import { BASE, USDC } from '@/lib/core/networks'
import { HOUR_MS } from '@/lib/core/time'
import { addressOf, BaseNode } from './base-node'
import { bazaarItem, nightOf, quoting, World } from './database-world'

export function hoursBefore(night: number, hours: number): number {
  return nightOf(night).getTime() - hours * HOUR_MS
}

/** A world whose hosts sell for USDC on a scripted Base. Wallets go by names. */
export class Market {
  /** What each URL quotes now. */
  readonly terms = new Map<string, object>()
  #night = 0

  private constructor(
    readonly world: World,
    readonly node: BaseNode,
  ) {}

  static async create(env: Environment = {}, node = new BaseNode()): Promise<Market> {
    const world = await World.create({ ASSAY_SOURCES: 'bazaar,base-usdc', ASSAY_RPC_RPS: '100000', ...env })
    world.sites['base.rpc.test'] = node.site
    return new Market(world, node)
  }

  /** Quotes a price at a URL, which is listed with the first terms that it is given. */
  sell(url: string, wallet: string, price: number, scheme = 'exact'): void {
    const option = {
      scheme,
      network: BASE,
      asset: USDC[BASE],
      payTo: addressOf(wallet),
      amount: String(price),
      maxTimeoutSeconds: 60,
    }
    if (!this.terms.has(url)) this.world.items.push(bazaarItem(url, { accepts: [option] }))
    this.terms.set(url, option)
    this.world.sites[new URL(url).host] = (asked) => {
      const quoted = this.terms.get(asked.url.href)
      return quoted && quoting(quoted)
    }
  }

  async run(night = this.#night) {
    this.#night = night + 1
    this.node.now = nightOf(night).getTime()
    const { summary } = await this.world.run({ at: nightOf(night) })
    return summary.payments[0]
  }

  async #latest() {
    return (await this.world.db.run.findFirstOrThrow({ orderBy: { id: 'desc' } })).id
  }

  async wallet(name: string) {
    const where = { runId: await this.#latest(), address: addressOf(name) }
    return (await this.world.db.walletRating.findFirstOrThrow({ where })).report
  }

  async payersOf(name: string) {
    const where = { runId: await this.#latest(), wallet: addressOf(name) }
    return this.world.db.payerRating.findMany({ where, orderBy: { payer: 'asc' } })
  }

  async demand(serviceId: string) {
    const where = { runId: await this.#latest(), serviceId }
    return (await this.world.db.serviceDemand.findFirstOrThrow({ where })).demand
  }

  /** The on-chain signal of a service's trust score. */
  async signal(serviceId: string) {
    const where = { runId: await this.#latest(), serviceId }
    const { rating } = await this.world.db.serviceRating.findFirstOrThrow({ where })
    return rating.trust.parts.find(({ id }) => id === 'onChain').signals[0]
  }
}
