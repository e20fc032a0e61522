import { setFlagsFromString } from 'node:v8'

const TIGHT = '--heap-growing-percent=30 --no-allocation-site-pretenuring'
/** 0 is V8's own rule. */
const USUAL = '--heap-growing-percent=0 --allocation-site-pretenuring'
const isChosenByOperator = process.execArgv.some((flag) => /^--heap[-_]growing[-_]percent/.test(flag))

let holders = 0

/**
 * For work that holds hundreds of megabytes and throws away far more. Left alone, V8 lets such a heap grow fourfold
 * between collections, and takes the few objects that it has seen kept as a sign that all their like will be.
 * Gives the way to let go.
 */
export function tightenHeap(): () => void {
  if (isChosenByOperator) return () => {}
  if (holders++ === 0) setFlagsFromString(TIGHT)
  return () => {
    if (--holders === 0) setFlagsFromString(USUAL)
  }
}

export async function withTightHeap<Result>(work: () => Promise<Result>): Promise<Result> {
  const loosen = tightenHeap()
  try {
    return await work()
  } finally {
    loosen()
  }
}
