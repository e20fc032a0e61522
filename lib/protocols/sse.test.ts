import { expect, it } from 'vitest'
import { readEvents } from './sse'

async function eventsIn(pieces, position) {
  const events = []
  for await (const { event, data } of readEvents(pieces, position)) events.push([event, data])
  return events
}

const LINES = [
  ': hi',
  '',
  'id: 1',
  'retry: 50',
  'data:',
  '',
  'event: note',
  'data: a',
  'data:b',
  '',
  'data: c',
  '',
  '',
]

it.each(['\n', '\r\n', '\r'])('reads lines ending in %j alike, wherever they are split', async (ending) => {
  const text = LINES.join(ending)
  for (let cut = 0; cut <= text.length; cut++) {
    const position = {}
    expect(await eventsIn([text.slice(0, cut), '', text.slice(cut)], position)).toEqual([
      [undefined, ''],
      ['note', 'a\nb'],
      [undefined, 'c'],
    ])
    expect(position).toEqual({ lastEventId: '1', retryMs: 50 })
  }
})

it.each(['\n', '\r\n', '\r'])('gives an event ending in %j without waiting for more', async (ending) => {
  async function* neverEnding() {
    yield `data: a${ending}${ending}`
    throw new Error('read past the event')
  }
  expect((await readEvents(neverEnding()).next()).value.data).toBe('a')
})

it('keeps a last event that lacks its blank line', async () => {
  expect(await eventsIn(['data: a'])).toEqual([[undefined, 'a']])
})

it('reads a wrongly decoded byte order mark alike, whole or in pieces', async () => {
  expect(await eventsIn(['ï»¿data: a\n\n'])).toEqual(await eventsIn(['ï', '»¿data: a\n\n']))
})
