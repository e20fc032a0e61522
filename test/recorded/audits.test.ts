import { describe, expect, it } from 'vitest'
import { skillsUnder, toolListsIn } from '@/bench/audits/samples'
import { analyse } from '@/lib/analyser/analyse'
import { fixture, hasFixtures } from './fixtures'

describe.runIf(hasFixtures)('ordinary publishers', () => {
  it.each([
    ['skills', 200, () => skillsUnder(fixture('data/ordinary-skills'))],
    ['tool lists', 57, () => toolListsIn(fixture('data/probes/mcp-tools-list-2026-01-04.jsonl.gz'))],
  ])('have all their %s read whole, with no high or critical finding', async (_, count, load) => {
    const [samples, alarms] = [await load(), []]
    for (const { name, content } of samples) {
      const { verdict } = await analyse(content)
      if (!['clear', 'minor'].includes(verdict)) alarms.push(`${name}: ${verdict}`)
    }
    expect([samples.length, alarms]).toEqual([count, []])
  })
})
