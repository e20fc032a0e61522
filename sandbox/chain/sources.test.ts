import { expect, it } from 'vitest'
import { artifactPathOf, contractNames, sourceHashOf } from './sources'

it.each(contractNames())('has an artifact of %s as it is now (npm run contracts)', async (name) => {
  const artifact = await import(artifactPathOf(name))
  expect(artifact.sourceHash).toBe(sourceHashOf(name))
})
