import { dig } from '@/lib/core/json'

export const BAZAAR_PAGE_SIZE = 100

export interface BazaarPage {
  items: unknown[]
  limit: number | null
  offset: number | null
  total: number | null
}

function countOf(value: unknown): number | null {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return typeof count === 'number' && Number.isSafeInteger(count) && count >= 0 ? count : null
}

export function readBazaarPage(document: unknown): BazaarPage | null {
  const items = dig(document, 'items') ?? dig(document, 'resources')
  if (!Array.isArray(items)) return null
  const paging = (name: string): number | null =>
    countOf(dig(document, 'pagination', name) ?? dig(document, name))
  const total = paging('total')
  return {
    items,
    limit: paging('limit'),
    offset: paging('offset'),
    // A total that this very page exceeds would end the sweep early.
    total: total !== null && total >= items.length ? total : null,
  }
}

/**
 * Where the next page starts, or null at the end. Facilitators round, cap and ignore the limit, so we go by
 * the items that came: an overlap only repeats some, while a jump would lose them.
 */
export function nextOffset(asked: number, { items, limit, offset, total }: BazaarPage): number | null {
  const start = Math.min(offset ?? asked, asked)
  if (total === null ? items.length === 0 : start + items.length >= total) return null
  const afterItems = start + items.length
  const next = afterItems > asked ? afterItems : Math.max(start + (limit || BAZAAR_PAGE_SIZE), asked + 1)
  return total !== null && next >= total ? null : next
}
