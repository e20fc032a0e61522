import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { createResolver, lookupWith } from './lookup'

const [A, AAAA] = [1, 28]
const RCODES = { missing: 3, broken: 2 }
const RECORDS = {
  both: { [A]: 'c0000201', [AAAA]: '20010db8000000000000000000000001' },
  four: { [A]: 'c0000202', [AAAA]: 'silent' },
  six: { [AAAA]: '20010db8000000000000000000000002' },
  dead: { [A]: 'silent', [AAAA]: 'silent' },
}

// A name server that answers by a name's first label.
const server = createSocket('udp4', (query, { port }) => {
  const end = query.indexOf(0, 12) + 5
  const [label, type] = [query.toString('ascii', 13, 13 + query[12]), query.readUInt16BE(end - 4)]
  const data = RECORDS[label]?.[type]
  if (data === 'silent') return
  const header = Buffer.from([
    query[0],
    query[1],
    0x81,
    0x80 | (RCODES[label] ?? 0),
    0,
    1,
    0,
    data ? 1 : 0,
    0,
    0,
    0,
    0,
  ])
  const answer = data
    ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length / 2, ...Buffer.from(data, 'hex')]
    : []
  server.send(Buffer.concat([header, query.subarray(12, end), Buffer.from(answer)]), port, '127.0.0.1')
})
const resolver = createResolver()
const lookup = (name) => promisify(lookupWith(resolver))(`${name}.example`, { all: true })

beforeAll(async () => {
  await once(server.bind(0, '127.0.0.1'), 'listening')
  resolver.setServers([`127.0.0.1:${server.address().port}`])
})

afterAll(() => {
  resolver.cancel()
  server.close()
})

it('finds either family, IPv4 first', async () => {
  expect((await lookup('both'))[0]).toEqual({ address: '192.0.2.1', family: 4 })
  expect(await lookup('six')).toEqual([{ address: '2001:db8::2', family: 6 }])
})

it('does not wait for a name server that ignores IPv6', async () => {
  expect(await lookup('four')).toEqual([{ address: '192.0.2.2', family: 4 }])
})

it('tells a name that does not exist from a lookup that failed', async () => {
  await expect(lookup('missing')).rejects.toMatchObject({ code: 'ENOTFOUND' })
  await expect(lookup('broken')).rejects.toMatchObject({ code: 'EAI_AGAIN' })
})

it('keeps no healthy name waiting behind dead ones', async () => {
  const dead = Array.from({ length: 50 }, (_, index) => lookup(`dead.n${index}`).catch(() => 'dead'))
  expect(await Promise.race([...dead, lookup('both').then(() => 'healthy')])).toBe('healthy')
})
