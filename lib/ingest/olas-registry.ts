import type { Config } from '@/lib/core/config'
import { CHAIN_LABELS, type EvmChain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import type { Feed } from './feed'
import { OlasChain } from './olas-chain'
import { listServices } from './olas-listings'

const PAGE_SIZE = 100

interface Cursor {
  firstId: number
  fetches: number
}

async function highestListed(db: Queries, feed: string): Promise<number> {
  const [row] = await db.$queryRaw<{ id: number | null }[]>`
    SELECT max(key::int) AS id FROM listings WHERE feed = ${feed} AND delisted_at IS NULL`
  return row?.id ?? 0
}

/** The services in one chain's registry, less those that are listed as mechs by `mechFeeds` or as ERC-8004 agents. */
export function registryFeed({ rpcUrls }: Config, chain: EvmChain, mechFeeds: string[]): Feed<Cursor> {
  const feed = `olas:${chain}`
  return {
    id: feed,
    source: 'olas',
    // The rest of a node's URL may hold a key.
    url: new URL(new URL(rpcUrls[chain][0] ?? '').origin),
    begin: () => ({ isFull: true, cursor: { firstId: 1, fetches: 0 } }),

    async readPage(_, { firstId, fetches: fetched }, context) {
      const { db } = context
      const olas = new OlasChain(context, chain)
      const count = await olas.serviceCount()
      // No service is ever removed, so a node that has fewer than we have seen is behind.
      if (count < Math.max(firstId - 1, await highestListed(db, feed)))
        throw new Halt('not_found', 'the node lacks services that the registry has held')

      const lastId = Math.min(count, firstId + PAGE_SIZE - 1)
      const services = await olas.services(
        Array.from({ length: lastId - firstId + 1 }, (_, n) => firstId + n),
      )
      const ids = services.map(({ id }) => id)
      const mechs = await db.listing.findMany({
        where: { feed: { in: mechFeeds }, key: { in: ids }, delistedAt: null },
        select: { key: true },
      })
      const { fetches, ...page } = await listServices(context, {
        feed,
        chainLabel: CHAIN_LABELS[chain],
        services,
        doubled: [...mechs.map(({ key }) => key), ...(await olas.mirrored(ids))],
        fetches: fetched,
      })
      const cursor = { firstId: lastId + 1, fetches }
      return { ...page, next: lastId < count ? { cursor } : { end: { isWhole: true, isSteady: true } } }
    },
  }
}
