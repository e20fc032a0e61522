import { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import { wholeNumber } from '@/lib/core/numbers'
import { PAGE_SIZE } from '@/lib/core/table'
import { readInput } from '@/lib/queries/filters'

const MAX_LIMIT = 500

// Opaque, so that what is behind it can change without breaking anyone.
const cursor = z
  .string()
  .transform((text) => Buffer.from(text, 'base64url').toString())
  .refine((text) => /^offset:\d{1,9}$/.test(text), { error: 'must come from a Link header of ours' })
  .transform((text) => Number(text.slice('offset:'.length)))

const paging = z.object({ limit: wholeNumber(1, MAX_LIMIT).default(PAGE_SIZE), cursor: cursor.default(0) })

export function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries(new URL(request.url).searchParams)
}

export function readSlice(request: Request): Slice {
  const { limit, cursor: offset } = readInput(paging, queryOf(request))
  return { offset, limit }
}

/** The total, and an RFC 8288 link to the next page when there is one. */
export function pageHeaders(
  request: Request,
  { offset, limit }: Slice,
  total: number,
): Record<string, string> {
  const next = new URL(request.url)
  next.searchParams.set('cursor', Buffer.from(`offset:${offset + limit}`).toString('base64url'))
  return {
    'x-total-count': String(total),
    ...(offset + limit < total && { link: `<${next.pathname}${next.search}>; rel="next"` }),
  }
}
