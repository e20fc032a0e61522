import type { Config } from '@/lib/core/config'
import { withLifetime } from '../lifetime'
import { progressPrinter } from '../progress'
import { describeRun } from '../run-summary'
import { openRunner } from '../runner'

export function run(config: Config, { at }: { at?: Date }): Promise<void> {
  return withLifetime(async (lifetime) => {
    const runner = await openRunner(lifetime, config)
    const { report, end } = progressPrinter()
    console.log(describeRun(await runner.run({ at, report }).finally(end)))
  })
}
