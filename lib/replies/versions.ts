// What replies and reviews have in common: each is a bounded row of versions, until a reviewer hides it.
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { type Item, loadNotices } from '@/lib/disputes/notices'

export async function refuseIfHidden(db: Queries, item: Item): Promise<void> {
  const notice = (await loadNotices(db, [item])).get(item)
  if (notice)
    throw new Refusal(409, 'hidden', `${notice.reviewer} has hidden this, so it can no longer be edited.`)
}

export function versionAfter(last: { version: number } | null, most: number): number {
  const version = (last?.version ?? 0) + 1
  if (version <= most) return version
  throw new Refusal(409, 'too_many_versions', `This has ${most} versions already, which is the most.`)
}
