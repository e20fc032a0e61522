import { HOUR_MS } from '@/lib/core/time'
import { DAYS, type Shop, type Story } from './story'

export const HONEST = 'honest'
/** Kept apart, since a refunded payment is rightly excluded and a dominant payer would swamp the rest. */
export const REFUNDED = 'honest, refunded'
export const DOMINANT = 'honest, one dominant payer'

const DOLLAR = 1_000_000

/** A buyer who pays some sellers on several days. */
export function regular(story: Story, buyer: string, shops: Shop[]): void {
  for (const shop of shops)
    for (let count = story.between(2, 6); count > 0; count--)
      story.pay(HONEST, story.daysAgo(DAYS - 2), buyer, shop)
}

/** Sellers and their real buyers, with everything that an honest market has which looks a little like self-dealing. */
export function honestMarket(story: Story): { shops: Shop[]; buyers: string[] } {
  const shops = Array.from({ length: 40 }, () => story.shop())
  // Assay is told of one exchange. Of the other two, one has depositors in sight and one has not.
  const exchanges = [story.namedExchange, story.wallet(), story.wallet()] as const
  for (let count = 0; count < 120; count++)
    story.send(story.daysAgo(DAYS), story.wallet(), exchanges[1], 40 * DOLLAR)
  const households = Array.from({ length: 40 }, () => story.wallet())

  const buyers = Array.from({ length: 400 }, (_, index) => {
    const buyer = story.wallet()
    const funder = story.oneOf([...exchanges, story.oneOf(households), null])
    if (funder) story.send(story.daysAgo(DAYS, DAYS - 2), funder, buyer, story.between(5, 50) * DOLLAR)
    const chosen = new Set(Array.from({ length: story.between(3, 6) }, () => story.oneOf(shops, 2)))
    if (index < 250) regular(story, buyer, [...chosen])
    else story.pay(HONEST, story.daysAgo(DAYS - 2), buyer, story.oneOf(shops, 2))
    return buyer
  })

  for (const shop of shops) {
    const deposit = story.wallet()
    const at = story.daysAgo(DAYS)
    story.send(at, shop.wallet, deposit, 2 * DOLLAR)
    story.send(at + HOUR_MS, deposit, story.oneOf(exchanges), 2 * DOLLAR)
    const supplier = story.oneOf(shops)
    if (story.chance() < 0.5 && supplier !== shop) regular(story, shop.wallet, [supplier])
    const [unhappy, paidAt] = [story.wallet(), story.daysAgo(6)]
    story.pay(REFUNDED, paidAt, unhappy, shop)
    story.send(paidAt + HOUR_MS, shop.wallet, unhappy, shop.price)
  }

  const [wholesaler, whale] = [story.shop(DOLLAR), story.wallet()]
  for (let count = 0; count < 500; count++) story.pay(DOMINANT, story.daysAgo(7), whale, wholesaler)
  for (const buyer of buyers.slice(0, 5)) story.pay(DOMINANT, story.daysAgo(7), buyer, wholesaler)
  return { shops, buyers }
}
