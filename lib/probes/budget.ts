/** The part of a host's budget that always goes to whichever endpoints have waited longest. */
export const ROTATING_SHARE = 0.2
/** A host whose endpoints hang cannot hold up its shard for longer than this. */
export const HOST_MINUTES = 15

export interface LastAsked {
  /** The last run that really sent this endpoint a probe, or 0. */
  run: number
  confirmed: boolean
}

/** Orders a host's endpoints for probing: the first `budget` are asked tonight. */
export function byTurn<Endpoint>(
  endpoints: Endpoint[],
  budget: number,
  lastAsked: (endpoint: Endpoint) => LastAsked,
): Endpoint[] {
  const longestWaiting = endpoints.toSorted((one, other) => lastAsked(one).run - lastAsked(other).run)
  const reserved = budget - Math.ceil(budget * ROTATING_SHARE)
  const first = new Set(longestWaiting.filter((endpoint) => lastAsked(endpoint).confirmed).slice(0, reserved))
  return [...first, ...longestWaiting.filter((endpoint) => !first.has(endpoint))]
}
