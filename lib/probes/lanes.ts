import type { ProbeResult } from './probe'

const AT_ONCE = { usually: 4, whileHanging: 16 }

/**
 * Runs one host's probes in their order, four at once. Once four in a row have timed out, waiting is all that is
 * left to do, and sixteen wait at once until one gets an answer. The host's pace binds them either way.
 */
export function inLanes<Item, Done extends { result: Pick<ProbeResult, 'reason'> }>(
  items: Item[],
  work: (item: Item, turn: number) => Promise<Done>,
): Promise<Done[]> {
  const done: Done[] = []
  let [begun, running, timeoutsInARow] = [0, 0, 0]
  return new Promise((resolve, reject) => {
    const fill = (): void => {
      const lanes = timeoutsInARow >= AT_ONCE.usually ? AT_ONCE.whileHanging : AT_ONCE.usually
      for (; running < lanes && begun < items.length; running++) void run(begun++).then(fill, stop)
      if (running === 0) resolve(done)
    }
    const run = async (turn: number): Promise<void> => {
      const one = await work(items[turn] as Item, turn)
      done[turn] = one
      timeoutsInARow = one.result.reason === 'timeout' ? timeoutsInARow + 1 : 0
      running--
    }
    // The failed lane is never freed, so nothing resolves.
    const stop = (error: unknown): void => {
      begun = items.length
      reject(error)
    }
    fill()
  })
}
