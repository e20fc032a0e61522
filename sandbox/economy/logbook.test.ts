import { join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '@/test/clean-up'
import { Logbook } from './logbook'

it("keeps a purchase's facts across restarts until the bureau has heard them, and no longer", async () => {
  const folder = await temporaryFolder()
  const restarted = () => new Logbook(join(folder, 'gateway.jsonl'))
  const heardBy = (day) =>
    restarted().reportUntil(day, async (facts) => facts.map(({ detail }) => detail.ended_at))
  for (const ended_at of ['2026-01-01', '2026-01-03']) restarted().add([{ detail: { ended_at } }])

  await expect(
    restarted().reportUntil('2026-01-02', () => Promise.reject(new Error('down'))),
  ).rejects.toThrow('down')
  expect(await heardBy('2026-01-02')).toEqual(['2026-01-01'])
  expect(await heardBy('2026-01-04')).toEqual(['2026-01-03'])
  expect(await heardBy('2026-01-04')).toEqual([])
})
