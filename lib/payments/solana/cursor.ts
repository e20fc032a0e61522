import { z } from 'zod'
import { type EntryPlace, entryPlace } from '@/lib/chain/solana'
import type { Span } from '@/lib/graph/coverage'

const MAX_MARKS = 16

const place = z.object({
  /** The slot that the walk set out from. A run with another tip sets out afresh. */
  tip: z.number(),
  turns: z.number(),
  /** The last entry that was dealt with. */
  before: entryPlace.nullable(),
  /** The newest slot that is neither in a span nor given up as a gap. */
  ceiling: z.object({ slot: z.number(), at: z.number() }),
})

const cursor = z.object({
  /** Where an unfinished walk has come to. */
  place: place.nullable(),
  /** The oldest entry of each span, from which a later walk goes on without listing the span again. */
  marks: z.array(entryPlace),
})

export type Place = z.infer<typeof place>
export type Cursor = z.infer<typeof cursor>

/** A cursor only saves calls: the spans alone say what has been read. */
export function readCursor(stored: unknown): Cursor {
  return cursor.safeParse(stored).data ?? { place: null, marks: [] }
}

export function holds({ from, to }: Span, slot: number): boolean {
  return slot >= from && slot <= to
}

export function marksOf(spans: Span[], entries: EntryPlace[]): EntryPlace[] {
  const oldestFirst = entries.toSorted((one, other) => one.slot - other.slot)
  return spans
    .flatMap((span) => oldestFirst.find(({ slot }) => holds(span, slot)) ?? [])
    .slice(0, MAX_MARKS)
    .map(({ signature, slot }) => ({ signature, slot }))
}
