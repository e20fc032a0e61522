import { type Child, startChild } from '@/cli/child'
import { type Lifetime, withLifetime } from '@/cli/lifetime'

const JOB = 'BENCH_JOB'

/** Gives the result of work that has a lifetime of its own. */
export async function within<Result>(work: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
  let result: Result | undefined
  await withLifetime(async (lifetime) => {
    result = await work(lifetime)
  })
  return result as Result
}

/** Runs a module under this folder in a process of its own, which ends with the lifetime. */
export function startJob<Job>(lifetime: Lifetime, name: string, job: Job): Child {
  return startChild(lifetime, name, `bench/scale/${name}.ts`, { [JOB]: JSON.stringify(job) })
}

/** In such a process: what it was asked to do. */
export function takeJob<Job>(): Job {
  process.on('disconnect', () => process.exit())
  return JSON.parse(process.env[JOB] ?? '')
}
