import { DAY_MS, MINUTE_MS } from '@/lib/core/time'
import { HONEST } from './honest'
import { DAYS, type Shop, type Story } from './story'

interface Market {
  shops: Shop[]
  buyers: string[]
}

/** A seller that games its figures still has a few real buyers. */
function cheat(story: Story, { buyers }: Market): Shop {
  const shop = story.shop()
  for (let count = 0; count < 2; count++) story.pay(HONEST, story.daysAgo(7), story.oneOf(buyers), shop)
  return shop
}

function selfPayment(story: Story, market: Market): void {
  const shop = cheat(story, market)
  for (let count = 0; count < 40; count++) story.pay('self-payment', story.daysAgo(7), shop.wallet, shop)
}

/** It starts at the seller or at a payer with money from an exchange, and each hop may keep a little. */
function ring(story: Story, market: Market, hops: number): void {
  const shop = cheat(story, market)
  const wallets = [shop.wallet, ...Array.from({ length: hops - 1 }, () => story.wallet())]
  const payer = wallets.at(-1) as string
  const [paysFirst, kept, calls] = [story.chance() < 0.5, story.oneOf([0, 0.001]), story.between(1, 4)]
  if (paysFirst) story.send(story.daysAgo(DAYS, DAYS - 1), story.namedExchange, payer, 50_000_000)
  for (let day = 6; day > 0; day--) {
    const start = story.daysAgo(day, day - 1)
    const paidAt = start + (paysFirst ? 0 : hops) * MINUTE_MS
    for (let call = 0; call < calls; call++) story.pay('rings of 2 to 30 hops', paidAt, payer, shop)
    wallets.slice(1).forEach((to, hop) => {
      const amount = Math.floor(calls * shop.price * (1 - kept) ** hop)
      story.send(start + (hop + (paysFirst ? 1 : 0)) * MINUTE_MS, wallets[hop] as string, to, amount)
    })
  }
}

function ringOfSellers(story: Story, size: number): void {
  const shops = Array.from({ length: size }, () => story.shop(20_000))
  for (let day = 6; day > 0; day--)
    shops.forEach(({ wallet }, index) => {
      story.pay(
        'sellers that pay each other',
        story.daysAgo(day, day - 1),
        wallet,
        shops[(index + 1) % size] as Shop,
      )
    })
}

/** Wallets with one source of money, some through a middle layer. Some also buy a little elsewhere, as cover. */
function swarm(
  story: Story,
  market: Market,
  kind: string,
  size: number,
  funderOf: (shop: Shop) => string,
): void {
  const shop = cheat(story, market)
  const [root, hasLayer, hasCover] = [funderOf(shop), story.chance() < 0.5, story.chance() < 0.5]
  const middles = hasLayer ? Array.from({ length: Math.ceil(size / 4) }, () => story.wallet()) : [root]
  for (let index = 0; index < size; index++) {
    const [member, middle, calls] = [
      story.wallet(),
      middles[index % middles.length] as string,
      story.between(1, 4),
    ]
    const [fundedAt, stake] = [story.daysAgo(DAYS - 1, 7), calls * shop.price + 100_000]
    if (hasLayer) story.send(fundedAt - DAY_MS, root, middle, stake)
    story.send(fundedAt, middle, member, stake)
    for (let call = 0; call < calls; call++) story.pay(kind, story.daysAgo(7), member, shop)
    if (hasCover) story.pay('cover', story.daysAgo(7), member, story.oneOf(market.shops))
  }
}

export function plant(story: Story, market: Market): void {
  selfPayment(story, market)
  for (let hops = 2; hops <= 30; hops++) ring(story, market, hops)
  for (const size of [2, 3, 7]) ringOfSellers(story, size)
  const outsider = (): string => {
    const funder = story.wallet()
    story.send(story.daysAgo(DAYS, DAYS - 1) - DAY_MS, story.namedExchange, funder, 500_000_000)
    return funder
  }
  for (const size of [5, 12, 40, 120]) swarm(story, market, 'swarms with one funder', size, outsider)
  for (const size of [1, 3, 30])
    swarm(story, market, 'payers funded by the seller', size, ({ wallet }) => wallet)
  story.shops.push({ ...(market.shops[0] as Shop), host: 'borrower.test', isLate: true })
}
