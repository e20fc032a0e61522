import { uniqueBy } from '@/lib/core/collections'
import type { Config } from '@/lib/core/config'
import { bazaarFeed } from './bazaar'
import type { Feed } from './feed'
import { mcpRegistryFeed } from './mcp-registry'

/** The feeds that the settings switch on. A new source is one file and one line here. */
export function feedsOf({ bazaarUrls, mcpRegistryUrl, mode, sources }: Config): Feed[] {
  const feeds: Feed[] = [
    ...bazaarUrls.map((url) => bazaarFeed(url, mode)),
    mcpRegistryFeed(mcpRegistryUrl, mode),
  ]
  return uniqueBy(feeds, ({ id }) => id).filter(({ source }) => sources.includes(source))
}
