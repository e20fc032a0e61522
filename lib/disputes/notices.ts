import type { Queries } from '@/lib/db/client'

/** Someone's words that a reviewer can hide. */
export type Item = `${'reply' | 'review' | 'event'}:${number}`

export interface Notice {
  reviewer: string
  reason: string
  at: string
}

/** Whatever has a notice must be shown without its text, in every version. */
export async function loadNotices(db: Queries, items: Item[]): Promise<Map<string, Notice>> {
  const rows = await db.notice.findMany({ where: { item: { in: items } } })
  return new Map(
    rows.map(({ item, reviewer, reason, at }) => [item, { reviewer, reason, at: at.toISOString() }]),
  )
}
