import { describe, expect, it } from 'vitest'
import { inBatches } from './batches'

function writer(lingerMs) {
  const written = []
  const write = inBatches({ lingerMs, fullWeight: 10, weigh: (word) => word.length }, async (words) => {
    if (words.includes('bad')) throw new Error('Refused.')
    return written.push(words)
  })
  return { written, write }
}

describe('a batch', () => {
  it('holds what came while it lingered, and each gets its result', async () => {
    const { written, write } = writer(1)
    expect(await Promise.all(['a', 'b'].map(write))).toEqual([1, 1])
    expect(await write('c')).toBe(2)
    expect(written).toEqual([['a', 'b'], ['c']])
  })

  it('goes at once when it is full', async () => {
    const { written, write } = writer(3_600_000)
    await Promise.all(['seven', 'eight', 'thirteenth'].map(write))
    expect(written).toEqual([['seven', 'eight'], ['thirteenth']])
  })

  it('loses only the item that cannot be written', async () => {
    const { written, write } = writer(1)
    const outcomes = await Promise.allSettled(['a', 'bad', 'c'].map(write))
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
    expect(written).toEqual([['a'], ['c']])
  })
})
