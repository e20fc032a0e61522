import { uniqueBy } from '@/lib/core/collections'
import { digestOf } from '@/lib/core/digest'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import type { Listing } from '@/lib/protocols/listing'
import { hostOf, serviceIdOf } from '@/lib/protocols/service-id'

export interface Sighting {
  source: string
  feed: string
  at: Date
}

export interface FeedListings {
  feed: string
  listings: Listing[]
}

type When = Omit<Sighting, 'feed'>
type Digested = Listing & { feed: string; digest: string }

/** Marks the listings that we already hold as seen, and gives back those that are new or changed. */
async function touchUnchanged(db: Queries, { at }: When, listings: Digested[]): Promise<Digested[]> {
  const column = (name: 'feed' | 'key' | 'digest'): string[] => listings.map((listing) => listing[name])
  const unchanged = await db.$queryRaw<{ index: number }[]>`
    UPDATE listings SET last_seen_at = ${at}, missed_sweeps = 0, delisted_at = NULL
    FROM unnest(${column('feed')}::text[], ${column('key')}::text[], ${column('digest')}::text[])
      WITH ORDINALITY AS seen (feed, key, digest, place)
    WHERE listings.feed = seen.feed AND listings.key = seen.key AND listings.digest = seen.digest
    RETURNING place::int - 1 AS index`
  const known = new Set(unchanged.map(({ index }) => index))
  return listings.filter((_, index) => !known.has(index))
}

async function writeListings(db: Queries, { source, at }: When, listings: Digested[]): Promise<void> {
  const rows = storableJson(listings.map(({ endpoints: _, ...listing }) => listing))
  await db.$executeRaw`
    WITH written AS (
      INSERT INTO listings (source, feed, key, digest, name, title, description, repository, skip_reason, warnings, first_seen_at, last_seen_at)
      SELECT ${source}, feed, key, digest, name, title, description, repository, "skipReason", warnings, ${at}, ${at}
      FROM jsonb_to_recordset(${rows}::jsonb)
        AS (feed text, key text, digest text, name text, title text, description text, repository text, "skipReason" text, warnings text[])
      ON CONFLICT (feed, key) DO UPDATE SET
        digest = excluded.digest, name = excluded.name, title = excluded.title, description = excluded.description,
        repository = excluded.repository, skip_reason = excluded.skip_reason, warnings = excluded.warnings,
        last_seen_at = excluded.last_seen_at, missed_sweeps = 0, delisted_at = NULL
      RETURNING id)
    DELETE FROM listed_endpoints WHERE listing_id IN (SELECT id FROM written)`
}

async function linkEndpoints(db: Queries, { at }: When, listings: Digested[]): Promise<void> {
  const links = storableJson(
    listings.flatMap(({ feed, key, endpoints }) =>
      endpoints.map(({ url, ...endpoint }) => ({
        ...endpoint,
        feed,
        key,
        href: url.href,
        host: hostOf(url),
        service: serviceIdOf(url),
      })),
    ),
  )
  // In one order, so that two writers cannot deadlock.
  await db.$executeRaw`
    INSERT INTO endpoints (protocol, href, url, host, service_id, first_seen_at)
    SELECT protocol, href, "asListed", host, service, ${at}
    FROM jsonb_to_recordset(${links}::jsonb) AS link (protocol text, href text, "asListed" text, host text, service text)
    WHERE NOT EXISTS (SELECT FROM endpoints WHERE (protocol, href) = (link.protocol, link.href))
    ORDER BY protocol, href
    ON CONFLICT DO NOTHING`
  await db.$executeRaw`
    INSERT INTO listed_endpoints (listing_id, endpoint_id, verified, terms)
    SELECT listings.id, endpoints.id, link.verified, link.terms
    FROM jsonb_to_recordset(${links}::jsonb) AS link (feed text, key text, protocol text, href text, verified boolean, terms jsonb)
    JOIN listings ON listings.feed = link.feed AND listings.key = link.key
    JOIN endpoints ON (endpoints.protocol, endpoints.href) = (link.protocol, link.href)
    ON CONFLICT DO NOTHING`
}

// An index entry holds about 2,700 bytes.
const MAX_KEY_BYTES = 2200

export function storedKey(key: string): string {
  const isStorable = Buffer.byteLength(key) <= MAX_KEY_BYTES && key.isWellFormed() && !key.includes('\0')
  return isStorable ? key : digestOf(JSON.stringify(key))
}

async function storeFeeds(db: Queries, when: When, feeds: FeedListings[]): Promise<void> {
  const digested = feeds.flatMap(({ feed, listings }) =>
    uniqueBy(listings, ({ key }) => key).map((listing) => ({
      ...listing,
      feed,
      key: storedKey(listing.key),
      digest: digestOf(JSON.stringify(listing)),
    })),
  )
  if (digested.length === 0) return
  const changed = await touchUnchanged(db, when, digested)
  if (changed.length === 0) return
  await writeListings(db, when, changed)
  await linkEndpoints(db, when, changed)
}

/** Stores listings and their endpoints. Call it in a transaction. Storing them twice changes nothing. */
export function storeListings(db: Queries, sighting: Sighting, listings: Listing[]): Promise<void> {
  return storeFeeds(db, sighting, [{ feed: sighting.feed, listings }])
}

/** Makes these the whole of their small feeds, in the same few statements however many those are. */
export async function replaceFeeds(db: Queries, when: When, feeds: FeedListings[]): Promise<void> {
  await storeFeeds(db, when, feeds)
  await db.$executeRaw`
    UPDATE listings SET delisted_at = ${when.at}
    WHERE feed = ANY (${feeds.map(({ feed }) => feed)}::text[]) AND delisted_at IS NULL AND last_seen_at < ${when.at}`
}
