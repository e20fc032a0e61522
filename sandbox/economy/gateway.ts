// The gateway's part in trade.
import { type EvidenceItem, reportingFetch } from '@/client'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { type Clock, unixSeconds } from '../clock'
import { GATEWAY } from '../reputation/cast'
import type { Purchase } from './acts'
import { UNSTEADY_SELLER } from './unsteady-till'

/** Their buyers reach them through the gateway. */
const CARRIED = ['api.findwell.test', 'api.pixelplover.test', UNSTEADY_SELLER]

interface Carriage {
  through: typeof fetch
  facts(): Promise<EvidenceItem[]>
}

/** A purchase has a second of its own, which names it, so one that is played twice is recorded once. */
export function carry({ buyer, service, route }: Purchase, clock: Clock, send: typeof fetch): Carriage {
  if (!CARRIED.includes(service.host)) return { through: send, facts: async () => [] }
  const seen: EvidenceItem[] = []
  let requests = 0
  const through = reportingFetch({
    client: {
      async report(_reporter, facts) {
        seen.push(...facts)
        return { receipts: [], duplicates: 0, refused: [] }
      },
    },
    reporter: GATEWAY,
    describe: () => ({
      interaction_id: `purchase-${unixSeconds(clock.now)}-${++requests}`,
      capability: route.tool,
      caller_anchor_hash: textDigest(buyer),
    }),
    fetch: send,
    now: () => clock.now,
    flushMs: Infinity,
  })
  return { through, facts: () => through.flush().then(() => seen) }
}
