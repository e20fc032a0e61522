import fc from 'fast-check'
import { expect, it } from 'vitest'
import { SEEDED } from '../arbitraries'

function setting(name: string, least: number): number | undefined {
  const given = process.env[name]
  if (!given) return undefined
  if (/^\d{1,9}$/.test(given) && Number(given) >= least) return Number(given)
  throw new Error(`${name} must be a whole number from ${least} to 999999999.`)
}

const QUICK_RUNS = 100
const RUNS = setting('FUZZ_RUNS', QUICK_RUNS) ?? QUICK_RUNS
const SEED = setting('FUZZ_SEED', 0) ?? SEEDED.seed
const IS_LONG = RUNS > QUICK_RUNS
/** In CPU time. Only a long run looks at the clock, so that CI's is the same on any machine. */
const SLOWEST_CASE_MS = 3000

interface Plan<Case> {
  cases: fc.Arbitrary<Case>
  /** What the check must return for some case. Without that, every case could be refused at the first byte. */
  reaches?: unknown[]
  /** Of `FUZZ_RUNS`, for a costly check. */
  share?: number
}

/** A test that holds every case to a check. A failure prints the smallest case that it can find. */
export function fuzz<Case>(
  name: string,
  { cases, reaches = [], share = 1 }: Plan<Case>,
  check: (one: Case) => unknown,
): void {
  it(name, { timeout: IS_LONG ? 0 : undefined }, async () => {
    const outcomes = new Set<unknown>()
    const property = fc.asyncProperty(cases, async (one) => {
      const start = process.cpuUsage()
      outcomes.add(await check(one))
      if (IS_LONG) expect(process.cpuUsage(start).user / 1000, 'CPU ms').toBeLessThan(SLOWEST_CASE_MS)
    })
    await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS * share) })
    expect([...outcomes]).toEqual(expect.arrayContaining(reaches))
  })
}
