import { sum } from '@/lib/core/collections'

/** The times after `since`, up to and including `until`, in milliseconds. */
export interface Period {
  since: number
  until: number
}

/** Blocks or slots that have been read whole, both ends included, and the period that they account for. */
export interface Span extends Period {
  from: number
  to: number
}

/** In order, with those that touch or overlap joined. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = []
  for (const span of spans.toSorted((one, other) => one.from - other.from)) {
    const last = merged.at(-1)
    if (!last || span.from > last.to + 1) merged.push({ ...span })
    else {
      last.to = Math.max(last.to, span.to)
      last.since = Math.min(last.since, span.since)
      last.until = Math.max(last.until, span.until)
    }
  }
  return merged
}

export function isWithin(time: number, { since, until }: Period): boolean {
  return time > since && time <= until
}

/** The share of a period that merged spans account for. It is 1 only if nothing in it is missing. */
export function coverageOf(spans: readonly Span[], period: Period): number {
  const inside = spans.filter(({ since, until }) => until > period.since && since < period.until)
  const covered = sum(
    inside.map((span) => Math.min(span.until, period.until) - Math.max(span.since, period.since)),
  )
  if (covered <= 0) return 0
  // Several blocks can share a second, so a gap between two spans may take no time at all.
  const isWhole = inside.length === 1 && covered >= period.until - period.since
  return isWhole ? 1 : Math.min(covered / (period.until - period.since), 0.999)
}

/** The mean coverage of a period over several wallets. */
export function meanCoverage(spans: readonly Span[][], period: Period): number | null {
  return spans.length === 0 ? null : sum(spans.map((own) => coverageOf(own, period))) / spans.length
}
