import { setFlagsFromString } from 'node:v8'

/**
 * Does work that holds hundreds of megabytes and throws away far more. Left alone, V8 lets such a heap grow fourfold
 * between collections, and takes the few flows that it has seen kept as a sign that all will be.
 */
export async function withTightHeap<Result>(work: () => Promise<Result>): Promise<Result> {
  setFlagsFromString('--heap-growing-percent=30 --no-allocation-site-pretenuring')
  try {
    return await work()
  } finally {
    setFlagsFromString('--heap-growing-percent=0 --allocation-site-pretenuring')
  }
}
