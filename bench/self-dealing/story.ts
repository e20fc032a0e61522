import { DAY_MS, MINUTE_MS } from '@/lib/core/time'
import { seededBytes, seededFraction } from '@/sandbox/seeded'

export const NOW = Date.parse('2026-01-01T03:30:00Z')
/** As far back as a first night reads funding. */
export const DAYS = 14

export interface Movement {
  at: number
  from: string
  to: string
  amount: number
  /** An x402 payment, and not a plain transfer. */
  isPayment: boolean
}

export interface Shop {
  host: string
  wallet: string
  price: number
  /** It first quotes its wallet a night after the others. */
  isLate?: true
}

/** An invented economy, and the truth about it. */
export class Story {
  readonly movements: Movement[] = []
  readonly shops: Shop[] = []
  /** The kind of each payer's payments to each wallet. */
  readonly kinds = new Map<string, string>()
  readonly namedExchange: string
  #draws = 0

  constructor(private readonly seed: number) {
    this.namedExchange = this.wallet()
  }

  chance(): number {
    return seededFraction('self-dealing', this.seed, this.#draws++)
  }

  between(min: number, max: number): number {
    return min + Math.floor(this.chance() * (max - min + 1))
  }

  /** With a skew above 1, the first items are the likeliest. */
  oneOf<Item>(items: readonly Item[], skew = 1): Item {
    return items[Math.floor(this.chance() ** skew * items.length)] as Item
  }

  /** A whole minute, between so many days ago. */
  daysAgo(most: number, fewest = 0): number {
    return (
      NOW - this.between((fewest * DAY_MS) / MINUTE_MS + 120, (most * DAY_MS) / MINUTE_MS - 1) * MINUTE_MS
    )
  }

  wallet(): string {
    return `0x${seededBytes('self-dealing', this.seed, this.#draws++).toString('hex', 0, 20)}`
  }

  shop(price = this.oneOf([1000, 5000, 10_000, 20_000, 50_000, 100_000])): Shop {
    const shop = { host: `shop${this.shops.length}.test`, wallet: this.wallet(), price }
    this.shops.push(shop)
    return shop
  }

  send(at: number, from: string, to: string, amount: number): void {
    this.movements.push({ at, from, to, amount, isPayment: false })
  }

  pay(kind: string, at: number, from: string, { wallet, price }: Shop, amount = price): void {
    this.movements.push({ at, from, to: wallet, amount, isPayment: true })
    this.kinds.set(`${from} ${wallet}`, kind)
  }
}
