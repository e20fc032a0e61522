import type { Content } from '@/lib/analyser/content'
import { storeContents } from '@/lib/audits/contents'
import { sum } from '@/lib/core/collections'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { type FeedListings, replaceFeeds } from '@/lib/ingest/store'
import { inBatches } from './batches'
import { type ListedTarget, loadTargets, type Probed, storeProbes } from './records'

const LONGEST_LINGER_MS = 500
const BATCH = { probes: 500, toolLists: 50, listings: 500 }

interface Advertised {
  host: string
  feeds: FeedListings[]
}

/** Where the hosts of one run put what they found. A statement costs more than a probe, so each serves many hosts. */
export interface Stores {
  /** Lists what a host advertises, and gives its endpoints as they then stand. */
  advertised(host: string, feeds: FeedListings[]): Promise<ListedTarget[]>
  probes(ofOneHost: Probed[]): Promise<void>
  toolList(content: Content): Promise<void>
}

export function createStores(config: Config, db: Database, run: Run): Stores {
  // A host is held up no longer than one more request would take.
  const lingerMs = Math.min(1000 / config.hostRps, LONGEST_LINGER_MS)
  const advertise = inBatches<Advertised, ListedTarget[]>(
    {
      lingerMs,
      fullWeight: BATCH.listings,
      weigh: ({ feeds }) => sum(feeds.map(({ listings }) => listings.length)),
    },
    async (hosts) => {
      const feeds = hosts.flatMap((one) => one.feeds)
      await db.$transaction((tx) => replaceFeeds(tx, { source: 'well-known', at: run.asOf }, feeds))
      return loadTargets(
        db,
        run,
        hosts.map(({ host }) => host),
      )
    },
  )
  return {
    advertised: async (host, feeds) =>
      (await advertise({ host, feeds })).filter((target) => target.host === host),
    probes: inBatches<Probed[]>(
      { lingerMs, fullWeight: BATCH.probes, weigh: ({ length }) => length },
      (hosts) => storeProbes(db, run, hosts.flat()),
    ),
    toolList: inBatches<Content>({ lingerMs, fullWeight: BATCH.toolLists, weigh: () => 1 }, (contents) =>
      storeContents(db, contents, new Date()),
    ),
  }
}
