import { parseJson } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { bareListing, type Listing } from '@/lib/protocols/listing'
import { readManifest } from '@/lib/protocols/x402/manifest'
import { findCard } from './a2a/find-card'
import { type Outbound, Visit } from './visit'

const MAX_MANIFEST_BYTES = 2 * 1024 * 1024
const ABSENT = ['no_card', 'no_endpoint']

/** What a host advertises. An empty list means that it has none; null, that we could not tell tonight. */
type Advertised = Promise<Listing[] | null>

async function look(outbound: Outbound, origin: URL, read: (visit: Visit) => Advertised): Advertised {
  const visit = new Visit(outbound)
  try {
    return await read(visit)
  } catch (error) {
    return error instanceof Halt && ABSENT.includes(error.reason) ? [] : null
  } finally {
    visit.finish(origin, null)
  }
}

/** The endpoint is the origin, not the card's path, so that moving the card keeps the agent's record. */
export function advertisedAgent(outbound: Outbound, origin: URL): Advertised {
  return look(outbound, origin, async (visit) => {
    await findCard(visit, origin)
    return [bareListing({ protocol: 'a2a', url: origin, terms: null })]
  })
}

export function advertisedRoutes(outbound: Outbound, origin: URL): Advertised {
  return look(outbound, origin, async (visit) => {
    const url = new URL('/.well-known/x402', origin)
    const reply = await visit.send({ url, headers: { accept: 'application/json' } })
    if (reply.ok) return readManifest(parseJson(await reply.text(MAX_MANIFEST_BYTES)), url)
    await reply.skim()
    return [404, 410].includes(reply.status) ? [] : null
  })
}
