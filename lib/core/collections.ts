/** One page of a list. */
export interface Slice {
  offset: number
  limit: number
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** The first item of each key, in their order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>()
  return [...items].filter((item) => seen.size < seen.add(keyOf(item)).size)
}

/** As `flatMap` with a function that always gives a list. Node.js 20's own is ten times slower, which tells in a run's inner loops. */
export function flatMapped<Item, Result>(
  items: Iterable<Item>,
  listOf: (item: Item) => Iterable<Result>,
): Result[] {
  const results: Result[] = []
  for (const item of items) for (const result of listOf(item)) results.push(result)
  return results
}

export function chunked<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0)
}

/** The lower middle value, so that the result is one that was observed. */
export function median(numbers: readonly number[]): number | null {
  return numbers.toSorted((one, other) => one - other)[(numbers.length - 1) >> 1] ?? null
}
