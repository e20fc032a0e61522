import { groupBy } from '@/lib/core/collections'
import { digestOf } from '@/lib/core/digest'
import type { Run } from '@/lib/core/run'
import { addDays } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { regroupEndpoints } from '@/lib/ingest/regroup'
import { storeListings } from '@/lib/ingest/store'
import { foldQuotes } from '@/lib/payments/market'
import type { Size } from '../figure'
import { inBulk } from './bulk'
import { castCharacters, NIGHTS, probeNight } from './nights'
import { type InventedEndpoint, inventEndpoints } from './services'

export const DRIVER = 'bench'
const ENDPOINTS_PER_WRITE = 2000
const SOURCES = { x402: 'bazaar', mcp: 'mcp-registry', a2a: 'erc8004' }

/** The nth of the index's nights, of which the last is at `lastAt`. */
export function nightOf(id: number, lastAt: Date): Run {
  return { id, asOf: addDays(lastAt, id - NIGHTS) }
}

async function storeEndpoints(db: Database, endpoints: InventedEndpoint[], at: Date): Promise<void> {
  for (const [source, some] of groupBy(endpoints, ({ protocol }) => SOURCES[protocol])) {
    const listings = some.map(({ listing }) => listing)
    await db.$transaction((tx) => storeListings(tx, { source, feed: source, at }, listings))
  }
  const rows = endpoints.map(({ href, shows }) => {
    const [before, after] = shows.map((seen) => digestOf(JSON.stringify(seen)))
    return { href, before, after, shows }
  })
  // A change is stored only if it comes by the night after the last.
  await db.$executeRaw`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS (href text, before text, after text, shows jsonb)
    ), noted AS (INSERT INTO bench.shown SELECT href, before, after FROM given)
    INSERT INTO observations SELECT before, shows -> 0 FROM given
    UNION ALL SELECT after, shows -> 1 FROM given WHERE abs(hashtext(href) % 500) <= ${NIGHTS} ON CONFLICT DO NOTHING`
}

async function listEndpoints(db: Database, size: Size, at: Date): Promise<void> {
  await db.$executeRaw`CREATE SCHEMA bench`
  await db.$executeRaw`CREATE TABLE bench.shown (href text, before text, after text)`
  let batch: InventedEndpoint[] = []
  for (const endpoint of inventEndpoints(size)) {
    if (batch.push(endpoint) < ENDPOINTS_PER_WRITE) continue
    await storeEndpoints(db, batch, at)
    batch = []
  }
  await storeEndpoints(db, batch, at)
  await regroupEndpoints(db)
  await db.$executeRaw`ANALYZE`
}

/** Opens a run as the lease does, and stores its probes. */
export async function openNight(db: Database, run: Run, isOpen = true): Promise<void> {
  await db.run.create({
    data: { asOf: run.asOf, backdated: true, isOpen: isOpen || null, driver: DRIVER, shardCount: 0 },
  })
  await probeNight(db, run)
}

/** Fills an empty database with evidence, and no rating, up to and including the night `upTo`. */
export async function buildIndex(db: Database, size: Size, lastAt: Date, upTo: number): Promise<void> {
  await listEndpoints(db, size, nightOf(1, lastAt).asOf)
  await castCharacters(db)
  await inBulk(db, 'probes', async () => {
    for (let id = 1; id <= upTo; id++) await openNight(db, nightOf(id, lastAt), false)
  })
  await db.$executeRaw`VACUUM ANALYZE probes`
  await foldQuotes(db, nightOf(upTo, lastAt))
}
