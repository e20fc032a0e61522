import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { times } from '@/test/figures'
import { declared, measured, provenanceOf } from '../labels'
import { BUDGET, fit } from './fit'
import { without } from './without'

describe('fitting an answer to a context', () => {
  it('leaves a small answer as it is, in any script', () => {
    const data = { name: 'می\u200cخواهم 👩‍💻 天气', tools: times(30, (index) => ({ index })), score: null }
    expect(fit(data)).toMatchObject({ value: data, omitted: [] })
  })

  it('spells out what a person would not see', () => {
    const hidden = 'Tidy\u200b\u202e\u{e0069}\u001b[8m\ud800'
    expect(fit({ names: [hidden] }).value).toEqual({
      names: ['Tidy<U+200B><U+202E><U+E0069><U+001B>[8m\ufffd'],
    })
  })

  it('trims a flood to the budget and says so, but drops no reply and nothing of a page', () => {
    const tools = times(500, (index) => ({ name: `tool${index}`, description: 'word '.repeat(400) }))
    const replies = times(7, () => ({ text: 'a'.repeat(800) }))
    const { value, omitted } = fit(
      { endpoints: times(12, () => ({ tools })), replies },
      { whole: ['endpoints'] },
    )
    expect(JSON.stringify(value).length).toBeLessThanOrEqual(BUDGET)
    expect(value.endpoints).toHaveLength(12)
    expect(value.replies).toEqual(replies)
    expect(omitted).toEqual([
      'endpoints[].tools: only the first 5 items',
      'endpoints[].tools[].description: cut to 200 characters',
    ])
  })

  it('trims nothing that is signed', () => {
    const envelope = { promises: times(30, () => ({ text: 'a'.repeat(2000) })) }
    expect(fit({ envelope }, { signed: ['envelope'] })).toMatchObject({ value: { envelope }, omitted: [] })
  })
})

it('leaves a field out of a schema, keeps the labels of the rest, and refuses a field that is not there', () => {
  const item = z.object({ name: declared(z.string(), ''), days: measured(z.int(), '') })
  const schema = z.object({ items: measured(z.array(item).nullable(), '') })
  const smaller = without(schema, ['items[].days'])
  expect(smaller.parse({ items: [{ name: 'a', days: 1 }] })).toEqual({ items: [{ name: 'a' }] })
  expect(provenanceOf(smaller)).toEqual({ items: 'measured', 'items[].name': 'declared' })
  expect(() => without(schema, ['items[].weeks'])).toThrow('weeks')
})
