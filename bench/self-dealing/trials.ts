import { sum } from '@/lib/core/collections'
import { HOUR_MS } from '@/lib/core/time'
import { HONEST, honestMarket, regular } from './honest'
import { excludedShares, measure } from './measure'
import { plant } from './planted'
import { DAYS, NOW, type Shop, Story } from './story'

export function plantedStory(seed: number): Story {
  const story = new Story(seed)
  plant(story, honestMarket(story))
  return story
}

/** The share of each kind's volume that is excluded. For the borrower, that is the share not credited to it. */
export function plantingTrial(seed: number): Record<string, number> {
  const story = plantedStory(seed)
  const { payers, demand } = measure(story)
  const creditOf = (host: string): number => Number(demand.get(host)?.credited.volume)
  const { cover: _, ...shares } = excludedShares(story, payers)
  return { ...shares, 'a borrowed wallet': 1 - creditOf('borrower.test') / creditOf('shop0.test') }
}

/** The points of 100 new wallets that pay $0.001 each, and of 100 established payers that do the same. */
export function freshWalletsTrial(seed: number): { fresh: number; established: number } {
  const story = new Story(seed)
  const { buyers } = honestMarket(story)
  const [gamed, chosen] = [story.shop(1000), story.shop(1000)]
  for (const buyer of buyers.slice(0, 100)) {
    // Each has a funder of its own, so that no rule but standing is in play.
    const fresh = story.wallet()
    story.send(story.daysAgo(DAYS, 7), story.wallet(), fresh, 1000)
    story.pay(HONEST, story.daysAgo(7), fresh, gamed)
    story.pay(HONEST, story.daysAgo(7), buyer, chosen)
  }
  const { pointsOf } = measure(story)
  return { fresh: pointsOf(gamed.host), established: pointsOf(chosen.host) }
}

/** The rival shares buyers with its victim, and has sold to it, so that whatever it sends could close a loop. */
export const RIVAL_MOVES = {
  'one huge payment': (story: Story, rival: string, victim: Shop): void =>
    story.pay('rival', NOW - 3 * HOUR_MS, rival, victim, 1_000_000_000_000),
  'dust to its buyers': (story: Story, rival: string, victim: Shop): void => {
    const buyers = new Set(story.movements.filter(({ to }) => to === victim.wallet).map(({ from }) => from))
    for (const buyer of buyers)
      for (const days of [DAYS, 3])
        story.send(story.daysAgo(days, days - 1), rival, buyer, story.oneOf([0, 1, 100]))
  },
}

/** How many figures of any other service a rival's move lowers. */
export function rivalTrial(seed: number, move: keyof typeof RIVAL_MOVES): number {
  const story = new Story(seed)
  const { shops, buyers } = honestMarket(story)
  const [victim, rival] = [shops[0] as Shop, story.shop(100_000)]
  for (const buyer of [victim.wallet, ...buyers.slice(0, 50)]) regular(story, buyer, [rival])
  const figures = (): number[] => {
    const { demand, pointsOf } = measure(story)
    demand.delete(rival.host)
    return [...demand].flatMap(([host, { funnel, weightedPayers }]) => [
      pointsOf(host),
      weightedPayers,
      ...[funnel.independent, funnel.repeat].flatMap(({ count, volume, payers }) => [
        count,
        Number(volume),
        payers,
      ]),
    ])
  }
  const before = figures()
  RIVAL_MOVES[move](story, rival.wallet, victim)
  return sum(figures().map((figure, index) => Number(figure < (before[index] ?? 0))))
}
