import type { Content } from '@/lib/analyser/content'
import { storeContents } from '@/lib/audits/contents'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { inBatches } from './batches'
import { type Probed, storeProbes } from './records'

const LONGEST_LINGER_MS = 500
const BATCH = { probes: 500, toolLists: 50 }

/** Where the hosts of one run put what they found. A statement costs more than a probe, so each serves many hosts. */
export interface Stores {
  probes(ofOneHost: Probed[]): Promise<void>
  toolList(content: Content): Promise<void>
}

export function createStores(config: Config, db: Database, run: Run): Stores {
  // A host is held up no longer than one more request would take.
  const lingerMs = Math.min(1000 / config.hostRps, LONGEST_LINGER_MS)
  return {
    probes: inBatches<Probed[]>(
      { lingerMs, fullWeight: BATCH.probes, weigh: ({ length }) => length },
      (hosts) => storeProbes(db, run, hosts.flat()),
    ),
    toolList: inBatches<Content>({ lingerMs, fullWeight: BATCH.toolLists, weigh: () => 1 }, (contents) =>
      storeContents(db, contents, new Date()),
    ),
  }
}
