import { z } from 'zod'
import { type Entry, type EntryPlace, entryPlace, type Solana } from '@/lib/chain/solana'
import type { Nodes } from './nodes'
import type { Order, Sent } from './records'
import { sentOnSolana } from './sent'

const PAGE = 1000
export const TRANSACTIONS_PER_LOOK = 24

/**
 * A history is listed newest first. A walk goes down it to `readTo` over as many looks as that takes, and only
 * then does the next begin, so no amount of newer traffic keeps a payment from being reached.
 */
const cursorSchema = z.object({
  readTo: entryPlace.nullable(),
  walk: z.object({ top: entryPlace, before: entryPlace, hasGap: z.boolean() }).nullable(),
})
type Cursor = z.infer<typeof cursorSchema>

export interface ReferenceReading {
  /** Oldest first. */
  sent: Sent[]
  cursor: Cursor
  /** `all` that was finalized has been read; or there is `more`; or all but a `gap`, which is tried again. */
  extent: 'all' | 'more' | 'gap'
}

function placeOf({ signature, slot }: Entry): EntryPlace {
  return { signature, slot }
}

/** The next entries of a walk, and whether they end it. Failed transactions cost nothing to pass. */
async function nextEntries(
  solana: Solana,
  reference: string,
  { readTo, walk }: Cursor,
): Promise<{ entries: Entry[]; isLast: boolean }> {
  const entries: Entry[] = []
  let toFetch = 0
  while (entries.length < PAGE) {
    const page = await solana.history(reference, PAGE, entries.at(-1) ?? walk?.before ?? null)
    if (page.length === 0) return { entries, isLast: true }
    for (const entry of page) {
      if (readTo && (entry.signature === readTo.signature || entry.slot < readTo.slot))
        return { entries, isLast: true }
      if (!entry.hasFailed && ++toFetch > TRANSACTIONS_PER_LOOK) return { entries, isLast: false }
      entries.push(entry)
    }
  }
  return { entries, isLast: false }
}

/** Reads on in the transactions that name an order's reference. */
export async function readReference(
  nodes: Nodes,
  order: Order,
  treasury: string,
  now: Date,
): Promise<ReferenceReading> {
  const cursor = cursorSchema.safeParse(order.solanaCursor).data ?? { readTo: null, walk: null }
  const { readTo, walk } = cursor
  const { entries, isLast } = await nextEntries(nodes.solana, order.reference, cursor)
  const readings = await Promise.all(
    entries
      .filter(({ hasFailed }) => !hasFailed)
      .map(({ signature }) => nodes.attempt(sentOnSolana(nodes.solana, signature, treasury, now))),
  )
  const sent = readings.toReversed().flatMap((reading) => reading ?? [])
  const hasGap = walk?.hasGap === true || readings.includes(null)
  const [first, last] = [entries[0], entries.at(-1)]
  const top = walk?.top ?? (first ? placeOf(first) : readTo)
  if (!isLast && top && last)
    return { sent, cursor: { readTo, walk: { top, before: placeOf(last), hasGap } }, extent: 'more' }
  if (hasGap) return { sent, cursor: { readTo, walk: null }, extent: 'gap' }
  return { sent, cursor: { readTo: top, walk: null }, extent: walk ? 'more' : 'all' }
}
