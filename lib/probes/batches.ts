interface Waiting<Item> {
  item: Item
  resolve(): void
  reject(error: unknown): void
}

export interface Batching<Item> {
  /** How long the first item waits for company. */
  lingerMs: number
  /** A batch of this weight waits no longer. */
  fullWeight: number
  weigh(item: Item): number
}

/** Turns a write of many, which must be all or none, into a write of one. An item fails only by its own fault. */
export function inBatches<Item>(
  { lingerMs, fullWeight, weigh }: Batching<Item>,
  write: (items: Item[]) => Promise<void>,
): (item: Item) => Promise<void> {
  let batch: Waiting<Item>[] = []
  let weight = 0
  let timer: NodeJS.Timeout | undefined

  async function settle(some: Waiting<Item>[]): Promise<void> {
    try {
      await write(some.map(({ item }) => item))
      for (const { resolve } of some) resolve()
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
