export interface Pacing {
  requests: number
  /** Each is the worst that any host saw. */
  shortestGapMs: number
  mostInOneSecond: number
  mostInTenSeconds: number
  mostInAll: number
}

function mostWithin(times: number[], windowMs: number): number {
  let [first, most] = [0, 0]
  for (const [last, time] of times.entries()) {
    while (time - (times[first] as number) >= windowMs) first++
    most = Math.max(most, last - first + 1)
  }
  return most
}

/** From the times at which each host's requests arrived, in order. */
export function pacingOf(arrivals: Iterable<number[]>): Pacing {
  const seen = { requests: 0, shortestGapMs: Infinity, mostInOneSecond: 0, mostInTenSeconds: 0, mostInAll: 0 }
  for (const times of arrivals) {
    const gaps = times.slice(1).map((time, index) => time - (times[index] as number))
    seen.requests += times.length
    seen.shortestGapMs = Math.min(seen.shortestGapMs, ...gaps)
    seen.mostInOneSecond = Math.max(seen.mostInOneSecond, mostWithin(times, 1000))
    seen.mostInTenSeconds = Math.max(seen.mostInTenSeconds, mostWithin(times, 10_000))
    seen.mostInAll = Math.max(seen.mostInAll, times.length)
  }
  return seen
}
