/** Like Promise.all, but a failure is passed on only when the rest have ended, so none is at work during a retry. */
export async function allEnded(tasks: Promise<void>[]): Promise<void> {
  for (const task of await Promise.allSettled(tasks)) if (task.status === 'rejected') throw task.reason
}

/** Asks for each item while the one before it is being used. */
export async function* readAhead<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const iterator = items[Symbol.asyncIterator]()
  let next = iterator.next()
  try {
    for (let result = await next; !result.done; result = await next) {
      next = iterator.next()
      // It is awaited in its turn, and must not end the process before then.
      next.catch(() => {})
      yield result.value
    }
  } finally {
    await iterator.return?.()
  }
}
