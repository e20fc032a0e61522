import { formatCount } from '@/lib/core/text'
import type { SweepEnd } from './feed'

/** How much has been read of a list that is paged by position, against the total that it gives. */
export interface Progress {
  /** How many positions of the list we have seen, counting an overlap once. */
  covered: number
  total: number | null
  totalMoved: boolean
}

/** Paging by position skips `things` when the list shifts, and with no total we cannot tell. */
export function endOf({ covered, total, totalMoved }: Progress, things: string): SweepEnd {
  if (total === null) return { isWhole: true, isSteady: false }
  if (covered >= total) return { isWhole: true, isSteady: !totalMoved, total }
  const problem = `It gave ${formatCount(covered)} of the ${formatCount(total)} ${things} that it counts.`
  return { isWhole: false, problem }
}
