import type { Config } from '@/lib/core/config'
import { BASE, EVM_CHAINS } from '@/lib/core/networks'
import type { Feed } from './feed'
import { type Marketplace, marketplaceFeed } from './olas-marketplace'
import { registryFeed } from './olas-registry'

const MARKETPLACES: Marketplace[] = [
  { label: 'Gnosis' },
  { label: 'Base', chain: BASE },
  { label: 'Polygon' },
  { label: 'Optimism' },
]

/** The marketplaces come first, since a registry's feed leaves out the services that they list. */
export function olasFeeds(config: Config): Feed[] {
  const markets = MARKETPLACES.map((market) => ({ ...market, feed: marketplaceFeed(config.olasUrl, market) }))
  const registries = EVM_CHAINS.map((chain) => {
    const mechFeeds = markets.filter((market) => market.chain === chain).map(({ feed }) => feed.id)
    return registryFeed(config, chain, mechFeeds)
  })
  return [...markets.map(({ feed }) => feed), ...registries]
}
