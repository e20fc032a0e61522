import pLimit from 'p-limit'
import { dig, parseJson } from '@/lib/core/json'
import { ignoreHalt } from '@/lib/core/verdicts'
import { Robots } from '@/lib/probes/robots'
import type { Listing } from '@/lib/protocols/listing'
import { manifestUrlOf, readMasumiEntry } from '@/lib/protocols/masumi/entry'
import { type FeedContext, readItem } from './feed'

// As much as the registry itself accepts.
const MAX_MANIFEST_BYTES = 5 * 1024 * 1024
const MANIFESTS_AT_ONCE = 8

export interface ReadEntry {
  listing: Listing
  /** It has a manifest that could not be fetched tonight, so the listing may lack routes. */
  isIncomplete: boolean
}

/** An empty manifest when the host says that there is none; null when we could not tell. */
async function fetchManifest({ http }: FeedContext, robots: Robots, url: URL): Promise<unknown> {
  const headers = { accept: 'application/json' }
  const reply = await http.send({ url, headers, permit: (hop) => robots.permit(hop) })
  if (!reply.ok) {
    await reply.skim()
    return [404, 410].includes(reply.status) ? {} : null
  }
  const manifest = parseJson(await reply.text(MAX_MANIFEST_BYTES))
  return Array.isArray(dig(manifest, 'resources')) ? manifest : null
}

/** Reads entries, fetching the manifest of each that sells through x402. Those are on strangers' hosts. */
export function readWithManifests(context: FeedContext, entries: unknown[]): Promise<ReadEntry[]> {
  const { config, http, signal } = context
  const robots = new Robots(http)
  return pLimit(MANIFESTS_AT_ONCE).map(entries, async (item) => {
    signal.throwIfAborted()
    const url = manifestUrlOf(item, config.mode)
    const manifest = url ? await fetchManifest(context, robots, url).catch(ignoreHalt) : undefined
    const listing = readItem(item, (entry) => readMasumiEntry(entry, config.mode, manifest))
    return { listing, isIncomplete: manifest === null }
  })
}
