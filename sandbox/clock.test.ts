import { expect, it } from 'vitest'
import { Clock } from './clock'

const epoch = '2020-01-01T03:30:00Z'

it.each([
  ['2019-12-01T00:00:00Z', 0],
  ['2020-01-02T03:29:59Z', 0],
  ['2020-01-02T03:30:00Z', 1],
  ['2021-01-01T03:30:00Z', 366],
])('counts %s as night %i', (at, night) => {
  const clock = new Clock()
  clock.set({ epoch, at })
  expect(clock.night).toBe(night)
})

it('follows the real time when given none', () => {
  const clock = new Clock()
  clock.set({ epoch: new Date(Date.now() - 3.5 * 86_400_000).toISOString(), at: null })
  expect(clock.night).toBe(3)
})

it('refuses a time that it cannot read', () => {
  expect(() => new Clock().set({ epoch, at: 'soon' })).toThrow('ISO time')
})
