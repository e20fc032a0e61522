import { Refusal } from '@/lib/core/errors'
import { plural } from '@/lib/core/text'
import type { RefusedItem } from '@/lib/protocols/reputation/evidence-forms'

/** Refuses the whole batch if any item was refused, with the first one's status. The keys are items' indexes. */
export function requireNoneRefused(refusals: Map<number, Refusal>): void {
  const refused = [...refusals].sort(([one], [other]) => one - other)
  if (!refused[0]) return
  const [[firstIndex, { status, message, members }]] = refused
  const items = refused.map(([index, { code, message: detail }]): RefusedItem => ({ index, code, detail }))
  throw new Refusal(
    status,
    'refused_items',
    `The bureau refused ${plural(items.length, 'item')}, so it recorded none of the batch. Item ${firstIndex}: ${message}`,
    { items, ...('retryAfter' in members && { retryAfter: members.retryAfter }) },
  )
}
