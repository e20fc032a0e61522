interface Waiting<Item, Result> {
  item: Item
  resolve(result: Result): void
  reject(error: unknown): void
}

export interface Batching<Item> {
  /** How long the first item waits for company. */
  lingerMs: number
  /** A batch of this weight waits no longer. */
  fullWeight: number
  weigh(item: Item): number
}

/**
 * Turns a write of many, which must be all or none, into a write of one, which gives its batch's result.
 * An item fails only by its own fault.
 */
export function inBatches<Item, Result = void>(
  { lingerMs, fullWeight, weigh }: Batching<Item>,
  write: (items: Item[]) => Promise<Result>,
): (item: Item) => Promise<Result> {
  let batch: Waiting<Item, Result>[] = []
  let weight = 0
  let timer: NodeJS.Timeout | undefined

  async function settle(some: Waiting<Item, Result>[]): Promise<void> {
    try {
      const result = await write(some.map(({ item }) => item))
      for (const { resolve } of some) resolve(result)
    } catch (error) {
      if (some.length === 1) return some[0]?.reject(error)
      await Promise.all(some.map((one) => settle([one])))
    }
  }

  function flush(): void {
    clearTimeout(timer)
    void settle(batch)
    batch = []
    weight = 0
  }

  return (item) =>
    new Promise((resolve, reject) => {
      if (batch.push({ item, resolve, reject }) === 1) timer = setTimeout(flush, lingerMs)
      weight += weigh(item)
      if (weight >= fullWeight) flush()
    })
}
