import type { BlockRange } from '@/lib/protocols/rpc/logs'
import type { Watch } from '../scanner'

/** A watch, and the blocks still to read for it, oldest first. */
export interface Backlog {
  watch: Watch
  missing: BlockRange[]
}

/**
 * Takes the newest missing blocks off the backlogs, with every watch that lacks them, so that one filter serves
 * them all and none reads a block twice. Null when nothing is missing.
 */
export function takePage(backlogs: Backlog[], width: number): { range: BlockRange; watches: Watch[] } | null {
  const newest = backlogs.flatMap(({ missing }) => missing.slice(-1))
  if (newest.length === 0) return null
  const to = Math.max(...newest.map((range) => range.to))
  const from = Math.max(
    to - width + 1,
    ...newest.map((range) => (range.to === to ? range.from : range.to + 1)),
  )
  const taking = backlogs.filter(({ missing }) => missing.at(-1)?.to === to)
  for (const { missing } of taking) {
    const last = missing.pop() as BlockRange
    if (last.from < from) missing.push({ from: last.from, to: from - 1 })
  }
  return { range: { from, to }, watches: taking.map(({ watch }) => watch) }
}
