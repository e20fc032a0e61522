import pLimit from 'p-limit'
import { parseJson } from '@/lib/core/json'
import type { Run } from '@/lib/core/run'
import { dayOf } from '@/lib/core/time'
import { ignoreHalt } from '@/lib/core/verdicts'
import { type OlasService, olasListing } from '@/lib/protocols/olas/service'
import type { FeedContext, FeedPage } from './feed'

export const MAX_FETCHES_PER_SWEEP = 600
const MAX_METADATA_BYTES = 1024 * 1024
const FETCHES_AT_ONCE = 8
const NIGHTS_PER_TURN = 7

export interface ServicePage {
  feed: string
  chainLabel: string
  services: OlasService[]
  /** The ids of those that another listing already stands for. */
  doubled: string[]
  /** How many files this sweep has asked for so far. */
  fetches: number
}

type Listed = Omit<FeedPage<unknown>, 'next'> & { fetches: number }

/** Null when the gateway gives no JSON. Its own error page must not be remembered as the file. */
async function fetchMetadata({ config, http }: FeedContext, cid: string): Promise<unknown> {
  const url = new URL(`${config.ipfsGatewayUrl}/ipfs/${cid}`)
  const reply = await http.send({ url, trustedOrigin: url.origin })
  if (reply.ok) return parseJson(await reply.text(MAX_METADATA_BYTES)) ?? null
  await reply.skim()
  return null
}

/** Half of the fetches are kept for those whose turn it is, so that lost files cannot use them all every night. */
function allowanceOf({ id }: OlasService, { asOf }: Run): number {
  const isItsTurn = (Number(id) + dayOf(asOf.getTime())) % NIGHTS_PER_TURN === 0
  return isItsTurn ? MAX_FETCHES_PER_SWEEP : MAX_FETCHES_PER_SWEEP / 2
}

/** Lists a page of services. A file on IPFS never changes, so one that has been read is not fetched again. */
export async function listServices(context: FeedContext & { run: Run }, page: ServicePage): Promise<Listed> {
  const { config, db, run, signal } = context
  const { feed, chainLabel, doubled } = page
  const services = page.services.filter(({ id }) => !doubled.includes(id))
  const stored = await db.listing.findMany({ where: { feed, key: { in: services.map(({ id }) => id) } } })
  const lastRead = new Map(
    stored.filter(({ skipReason }) => skipReason !== 'unreadable').map(({ key, title }) => [key, title]),
  )

  let { fetches } = page
  const kept: string[] = []
  const listings = await pLimit(FETCHES_AT_ONCE).map(services, async (service) => {
    signal.throwIfAborted()
    const { id, cid } = service
    const isDue = cid !== null && cid !== lastRead.get(id) && fetches < allowanceOf(service, run)
    if (isDue) fetches++
    const metadata = isDue ? await fetchMetadata(context, cid).catch(ignoreHalt) : null
    if (cid === null || metadata !== null || !lastRead.has(id))
      return [olasListing(service, chainLabel, metadata, config.mode)]
    // Unchanged, or changed to a file that we cannot get yet. The gateway's faults take no endpoint away.
    kept.push(id)
    return []
  })
  return {
    listings: listings.flat(),
    deleted: doubled,
    fetches,
    async store(tx) {
      const data = { lastSeenAt: run.asOf, missedSweeps: 0, delistedAt: null }
      await tx.listing.updateMany({ where: { feed, key: { in: kept } }, data })
    },
  }
}
