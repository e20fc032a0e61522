import fc from 'fast-check'
import { expect } from 'vitest'
import { readEvents } from '@/lib/protocols/sse'
import { hostileText } from '../arbitraries'
import { fuzz } from './fuzz'
import { chunkLengths, chunksOf, mutatedText } from './mutate-text'

const STREAMS = [
  'event: message\nid: 7\ndata: {"jsonrpc":"2.0","id":1,"result":{}}\n\n',
  ': hello\r\nretry: 50\r\n\r\nevent: endpoint\r\ndata: /inbox?é=😀\r\n\r\ndata\r\ndata:b\r\n\r\n',
  'id: 1\rdata:\r\rdata:  a\rdata: b',
  'ï»¿data: after a byte order mark that was encoded twice\n\n',
]
const streams = mutatedText(STREAMS, ['data:', 'event:', 'id:', 'retry:', '\n\n', '\r\r', ': '])

async function read(pieces) {
  const [events, position] = [[], {}]
  for await (const { event, data } of readEvents(pieces, position)) events.push({ event, data })
  return { events, ...position }
}

/** The HTML standard's steps. As in the MCP SDK's client, an id counts only in an event that has data. */
function byTheStandard(text) {
  const found = { events: [] }
  let block = { data: [] }
  for (const line of [...text.split(/\r\n|\r|\n/), '']) {
    const [, field, value = ''] = /^([^:]*)(?:: ?(.*))?$/s.exec(line)
    if (field === 'data') block.data.push(value)
    if (field === 'event' || (field === 'id' && !value.includes('\0'))) block[field] = value
    if (field === 'retry' && /^\d+$/.test(value)) found.retryMs = Number(value)
    if (line !== '') continue
    if (block.data.length > 0) {
      found.events.push({ event: block.event || undefined, data: block.data.join('\n') })
      found.lastEventId = block.id ?? found.lastEventId
    }
    block = { data: [] }
  }
  return found
}

fuzz(
  'a stream reads as the standard says, however it is cut',
  { cases: fc.tuple(streams, chunkLengths), reaches: [0, 1, 2] },
  async ([text, lengths]) => {
    const due = byTheStandard(text)
    expect(await read([text])).toEqual(due)
    expect(await read(chunksOf(text, lengths))).toEqual(due)
    return due.events.length
  },
)

const oneLine = hostileText.map((text) => text.replace(/[\r\n]/g, ''))
const sent = fc.array(fc.tuple(oneLine, fc.array(oneLine, { minLength: 1, maxLength: 3 })), { maxLength: 4 })

fuzz(
  'events come back as they were written',
  { cases: fc.tuple(sent, fc.constantFrom('\n', '\r', '\r\n'), chunkLengths), share: 0.5 },
  async ([events, ending, lengths]) => {
    const lines = events.flatMap(([name, data]) => [
      `event: ${name}`,
      ...data.map((one) => `data: ${one}`),
      '',
    ])
    expect((await read(chunksOf(lines.join(ending), lengths))).events).toEqual(
      events.map(([name, data]) => ({ event: name || undefined, data: data.join('\n') })),
    )
  },
)
