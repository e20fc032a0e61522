import { expect, it, vi } from 'vitest'
import { Halt } from './verdicts'

it("knows a Halt from another bundle's copy of the class, and still tells subclasses apart", async () => {
  vi.resetModules()
  const { Halt: Copy } = await import('./verdicts')
  class Special extends Halt {}
  expect(Copy).not.toBe(Halt)
  expect(
    [new Copy('dns'), new Special('dns'), new Error('dns'), null].map((one) => one instanceof Halt),
  ).toEqual([true, true, false, false])
  expect([new Halt('dns'), new Special('dns')].map((one) => one instanceof Special)).toEqual([false, true])
})
