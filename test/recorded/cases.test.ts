import { expect, it } from 'vitest'
import { fixture } from './fixtures'
import { ASSAY, canReplay, replay } from './replay'

it.runIf(canReplay)('gives the right verdict in every scripted exchange', async () => {
  expect(await replay(['cases', fixture('cases/probes.json')], [...ASSAY, 'probe'])).toMatch(
    /^[1-9]\d* passed, 0 failed/,
  )
})
