import { describe, expect, it } from 'vitest'
import { DOMINANT, HONEST } from './honest'
import { freshWalletsTrial, plantingTrial, RIVAL_MOVES, rivalTrial } from './trials'

describe.each([101, 102])('an economy from seed %i', (seed) => {
  it('loses at least 95% of each kind of planted volume, and at most 1% of honest volume', () => {
    const { [HONEST]: honest, [DOMINANT]: dominant, ...planted } = plantingTrial(seed)
    expect(Math.max(honest, dominant)).toBeLessThanOrEqual(0.01)
    expect(Object.keys(planted)).toHaveLength(7)
    expect(Object.entries(planted).filter(([, share]) => !(share >= 0.95))).toEqual([])
  })

  it('gives fresh wallets under a fifth of the points of established payers', () => {
    const { fresh, established } = freshWalletsTrial(seed)
    expect(fresh).toBeLessThan(established / 5)
  })

  it.each(Object.keys(RIVAL_MOVES))('lets a rival lower nothing with %s', (move) => {
    expect(rivalTrial(seed, move)).toBe(0)
  })
})
