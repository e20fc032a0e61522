import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '@/test/clean-up'
import { Journal } from './journal'

const newPath = async () => join(await temporaryFolder(), 'journal.jsonl')
const seal = (time) => ({ time, isSeal: true })
const timesIn = (journal) => journal.read().map(({ time }) => time)

it('gives a position to its first claimant, even when the claims are alike', async () => {
  const path = await newPath()
  const [one, other] = [new Journal(path), new Journal(path)]
  expect([one.claim(0, seal(1)), other.claim(0, seal(1)), other.claim(1, seal(2))]).toEqual([
    true,
    false,
    true,
  ])
  expect([one, other, new Journal(path)].map(timesIn)).toEqual(Array(3).fill([1, 2]))
})

it('goes on after a line that a killed writer left unfinished', async () => {
  const path = await newPath()
  const journal = new Journal(path)
  journal.claim(0, seal(1))
  appendFileSync(path, '\n{"position":1,"ti')
  expect(timesIn(journal)).toEqual([1])
  expect(journal.claim(1, seal(2))).toBe(true)
  expect(timesIn(new Journal(path))).toEqual([1, 2])
})
