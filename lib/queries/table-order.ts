import { SORTS, type Sort } from '@/lib/core/table'
import type { ListFilters } from './filters'
import type { RunTable, TableRow } from './run-table'

const KEYS: Record<Sort, (row: TableRow) => number | bigint | null> = {
  rank: ({ rank }) => rank,
  score: ({ score }) => score,
  uptime: ({ lowerBound }) => lowerBound,
  latency: ({ latencyMs }) => latencyMs,
  price: ({ lowestPrice }) => lowestPrice,
  name: ({ namePlace }) => namePlace,
  // The place runs against the score.
  agentRank: ({ agentPlace }) => agentPlace && -agentPlace,
}

/** What was not measured goes last in either direction: it is neither high nor low. */
export function comparing({ sort = 'rank', order }: ListFilters): (one: TableRow, other: TableRow) => number {
  const keyOf = KEYS[sort]
  const sign = (order ?? SORTS[sort].order) === 'asc' ? 1 : -1
  return (one, other) => {
    const own = keyOf(one)
    const others = keyOf(other)
    if (own === others) return (one.rank ?? 0) - (other.rank ?? 0) || one.index - other.index
    if (own === null || others === null) return own === null ? 1 : -1
    return own < others ? -sign : sign
  }
}

const orders = new WeakMap<RunTable, Map<string, Uint32Array>>()

/** The indexes of a table's rows. Each of the few orders is made when it is first asked for. */
export function orderOf(
  table: RunTable,
  { sort = 'rank', order = SORTS[sort].order }: ListFilters,
): Uint32Array {
  const made = orders.get(table) ?? new Map<string, Uint32Array>()
  const name = `${sort} ${order}`
  const indexes =
    made.get(name) ?? Uint32Array.from(table.rows.toSorted(comparing({ sort, order })), ({ index }) => index)
  orders.set(table, made.set(name, indexes))
  return indexes
}
