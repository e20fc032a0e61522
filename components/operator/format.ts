import { STAGES, type StageId } from '@/lib/core/run'
import { formatCount, plural } from '@/lib/core/text'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import type { RunRecord, StageRecord } from '@/lib/queries/operator-runs'

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))} ms`
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`
  if (ms < 2 * MINUTE_MS) return `${Math.round(ms / 1000)} s`
  if (ms < 2 * HOUR_MS) return `${Math.round(ms / MINUTE_MS)} min`
  return ms < 2 * DAY_MS ? `${(ms / HOUR_MS).toFixed(1)} h` : plural(Math.round(ms / DAY_MS), 'day')
}

/** Such as `3 min ago`, or `in 2.5 h`. */
export function fromNow(time: Date, now: Date): string {
  const ms = time.getTime() - now.getTime()
  if (Math.abs(ms) < 1000) return 'just now'
  return ms < 0 ? `${formatDuration(-ms)} ago` : `in ${formatDuration(ms)}`
}

/** To the second, in UTC. */
export function formatClock(time: Date): string {
  return time.toISOString().slice(11, 19)
}

/** A later release's stage keeps its id. */
export function stageLabel(id: string): string {
  return STAGES[id as StageId] ?? id
}

export function progressOf(
  { shardCount }: RunRecord,
  { id, remaining, progress }: StageRecord,
): string | null {
  if (id !== 'probe' || shardCount === null) return progress
  return `${formatCount(shardCount - (remaining ?? shardCount))} of ${plural(shardCount, 'shard')}`
}

/** From its start to its publication, or else to now or its last sign of life. Null if it left none. */
export function lengthOf({ state, startedAt, publishedAt, stages }: RunRecord, now: Date): number | null {
  const end = publishedAt ?? (state === 'running' ? now : stages.at(-1)?.activeAt)
  return end ? end.getTime() - startedAt.getTime() : null
}
