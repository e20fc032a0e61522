import { uniqueBy } from '@/lib/core/collections'
import type { Config } from '@/lib/core/config'
import { bazaarFeed } from './bazaar'
import { erc8004Feeds } from './erc8004/feed'
import type { Feed } from './feed'
import { masumiFeed } from './masumi'
import { mcpRegistryFeed } from './mcp-registry'
import { olasFeeds } from './olas'
import { virtualsFeed } from './virtuals'

/** The feeds that the settings switch on. A new source is one file and one line here. */
export function feedsOf(config: Config): Feed[] {
  const { bazaarUrls, mcpRegistryUrl, mode, sources } = config
  const feeds: Feed[] = [
    ...bazaarUrls.map((url) => bazaarFeed(url, mode)),
    mcpRegistryFeed(mcpRegistryUrl, mode),
    ...erc8004Feeds(config),
    virtualsFeed(config.virtualsUrl, mode),
    ...olasFeeds(config),
    masumiFeed(config),
  ]
  return uniqueBy(feeds, ({ id }) => id).filter(({ source }) => sources.includes(source))
}
