import { endpointPath } from '@/lib/core/paths'
import { LISTING_SOURCES, type ListingSource } from '@/lib/core/sources'
import { formatDay, formatTime } from '@/lib/core/time'
import type { Prisma, Queries } from '@/lib/db/client'
import { givesControl } from '@/lib/policy/case-parties'
import type { Disputable, Fact, Inquiry } from './kind'
import { reprobe } from './reprobe'

type Row = Prisma.ListingGetPayload<{ include: { endpoints: { include: { endpoint: true } } } }>

/** The listings that a published run has shown for the subject, each with the first of its endpoints there. */
function selectListings(
  db: Queries,
  { run, subject }: Pick<Inquiry, 'run' | 'subject'>,
  { where, ...slice }: Pick<Prisma.ListingFindManyArgs, 'where' | 'skip' | 'take'>,
): Promise<Row[]> {
  const ofSubject = { endpoint: { serviceId: subject, ratings: { some: { runId: run.id } } } }
  return db.listing.findMany({
    where: { ...where, firstSeenAt: { lte: run.asOf }, endpoints: { some: ofSubject } },
    include: {
      endpoints: { where: ofSubject, include: { endpoint: true }, orderBy: { endpointId: 'asc' }, take: 1 },
    },
    orderBy: { id: 'desc' },
    ...slice,
  })
}

function sourceOf({ source, feed }: Row): string {
  const label = LISTING_SOURCES[source as ListingSource]
  return source === 'bazaar' ? `${label}, ${feed.replace('bazaar:', '')}` : label
}

function titleOf(row: Row): string {
  return `Listing of ${row.endpoints[0]?.endpoint.url} (${sourceOf(row)})`
}

function factsOf(row: Row): Fact[] {
  const facts: Fact[] = [
    ['Source', sourceOf(row)],
    ['Name', row.title || row.name],
    ['It says', row.description],
    ['Checked', row.endpoints[0]?.verified ? 'By its source' : 'Not by a third party'],
    ['First seen', formatDay(row.firstSeenAt)],
  ]
  return facts.filter(([, value]) => value)
}

function presenceOf(row: Row | undefined): string {
  if (!row) return 'The listing no longer names this service.'
  return row.delistedAt
    ? `Its source dropped the listing on ${formatDay(row.delistedAt)}.`
    : `Its source still had the listing at ${formatTime(row.lastSeenAt)}.`
}

export const listing: Disputable<'listing'> = {
  heading: 'Listings',
  whenNone: 'No source lists it, or you have not proven the control that striking a listing needs.',

  async list(inquiry, { offset, limit }) {
    if (!inquiry.proofs.some(givesControl)) return []
    const rows = await selectListings(inquiry.db, inquiry, {
      where: { delistedAt: null },
      skip: offset,
      take: limit,
    })
    return rows.map((row) => ({
      target: { kind: 'listing', listingId: row.id },
      title: titleOf(row),
      note: row.title || row.name,
    }))
  },

  async examine(inquiry, target) {
    const [row] = await selectListings(inquiry.db, inquiry, { where: { id: target.listingId } })
    const endpointId = row?.endpoints[0]?.endpointId
    if (!row || !endpointId) return null
    return {
      exhibit: {
        title: titleOf(row),
        href: `${endpointPath(endpointId)}#listings`,
        facts: factsOf(row),
        endpointId,
      },
      reserved: {
        to: givesControl,
        why: 'Striking a listing can hurt a service, and a wallet gives no control of one. Prove the domain.',
      },
      reliefFor: () => ({
        remedy: target,
        effect: 'The listing no longer speaks of this service, whatever its source goes on saying.',
      }),
    }
  },

  async remeasure(bureau, retrial) {
    const [row] = await selectListings(bureau.db, retrial, { where: { id: retrial.remedy.listingId } })
    const { text, facts } = await reprobe(bureau, retrial.exhibit.endpointId)
    return { text: `${presenceOf(row)} ${text}`, facts: [...(row ? factsOf(row) : []), ...facts] }
  },
}
