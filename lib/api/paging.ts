import { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { wholeNumber } from '@/lib/core/numbers'
import { PAGE_SIZE } from '@/lib/core/table'
import type { Database } from '@/lib/db/client'
import { type Edition, findEdition, latestEdition } from '@/lib/queries/edition'
import { readInput } from '@/lib/queries/input'
import { requireEdition } from './edition'
import { envelope } from './respond'

export const MAX_LIMIT = 500

/** With a run, the pages that follow are of that run too. */
export interface PinnedSlice extends Slice {
  runId?: number
}

const PLACE = /^(?:run:(\d{1,9}),)?offset:(\d{1,9})$/

// Opaque, so that what is behind it can change without breaking anyone.
const cursor = z
  .string()
  .transform((text) => PLACE.exec(Buffer.from(text, 'base64url').toString()))
  .refine((place) => place !== null, { error: 'must come from a Link header of ours' })
  .transform((place) => ({ offset: Number(place?.[2]), ...(place?.[1] && { runId: Number(place[1]) }) }))

export const paging = z.object({
  limit: wholeNumber(1, MAX_LIMIT).default(PAGE_SIZE).describe('The most items that a page may hold.'),
  cursor: cursor.optional().describe('From the `Link` header of the page before.'),
})

export function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries(new URL(request.url).searchParams)
}

export function readSlice(request: Request): PinnedSlice {
  const { limit, cursor: place } = readInput(paging, queryOf(request))
  return { offset: 0, ...place, limit }
}

async function requireKept(db: Database, id: number): Promise<Edition> {
  const latest = await latestEdition(db)
  if (latest?.id === id) return latest
  const [edition, rating] = await Promise.all([
    findEdition(db, id),
    db.serviceRating.findFirst({ where: { runId: id }, select: { runId: true } }),
  ])
  if (edition && rating) return edition
  throw new Refusal(
    410,
    'cursor_expired',
    `This cursor is of run ${id}, whose ratings are no longer kept. Start again without it.`,
  )
}

/** For a list of one run's ratings. A walk stays with the run that it began in, so it neither skips nor repeats. */
export async function readRunSlice(
  db: Database,
  request: Request,
): Promise<{ edition: Edition; slice: PinnedSlice }> {
  const slice = readSlice(request)
  const edition = await (slice.runId === undefined ? requireEdition(db) : requireKept(db, slice.runId))
  return { edition, slice: { ...slice, runId: edition.id } }
}

/** The total, and an RFC 8288 link to the next page when there is one. */
export function pageHeaders(
  request: Request,
  { offset, limit, runId }: PinnedSlice,
  total: number,
): Record<string, string> {
  const next = new URL(request.url)
  const place = `${runId === undefined ? '' : `run:${runId},`}offset:${offset + limit}`
  next.searchParams.set('cursor', Buffer.from(place).toString('base64url'))
  return {
    'x-total-count': String(total),
    ...(offset + limit < total && { link: `<${next.pathname}${next.search}>; rel="next"` }),
  }
}

/** A short list, which comes whole unless a `limit` is given. */
export function shortList<Schema extends z.ZodType>(
  schema: Schema,
  items: z.input<Schema>[],
  request: Request,
): Response {
  const slice = { ...readSlice(request), ...(!queryOf(request).limit && { limit: items.length }) }
  return envelope(schema, items.slice(slice.offset, slice.offset + slice.limit), {
    headers: pageHeaders(request, slice, items.length),
  })
}
