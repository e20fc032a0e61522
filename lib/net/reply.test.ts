import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { endless, serve, testClient } from '@/test/loopback'
import { MAX_HEADER_BYTES } from './dispatchers'

const LIMIT = 64 * 1024
const brotli = (data) => brotliCompressSync(data, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } })
const encoded = (encoding, body) => ({ headers: { 'content-encoding': encoding }, body })

async function replyOf(answer, timeoutMs) {
  const { origin } = await serve(() => answer)
  return testClient().http.send({ url: new URL(origin), trustedOrigin: origin, timeoutMs })
}

const read = async (answer, timeoutMs) => (await replyOf(answer, timeoutMs)).text(LIMIT)

describe('a body', () => {
  it.each([
    ['gzip', gzipSync('Marées')],
    ['X-GZIP', gzipSync('Marées')],
    ['deflate', deflateSync('Marées')],
    ['br', brotli('Marées')],
    ['gzip, br', brotli(gzipSync('Marées'))],
    ['identity', 'Marées'],
    ['UTF-8', 'Marées'],
    ['', '\ufeffMarées'],
  ])('is read with Content-Encoding "%s"', async (encoding, body) => {
    expect(await read(encoded(encoding, body))).toBe('Marées')
  })

  it.each(['gzip', 'br'])('may be empty though it claims %s', async (encoding) => {
    expect(await read(encoded(encoding, ''))).toBe('')
  })

  it('keeps a character that is split between chunks', async () => {
    const bytes = Buffer.from('é')
    const split = (response) => response.write(bytes.subarray(0, 1), () => response.end(bytes.subarray(1)))
    expect(await read(split)).toBe('é')
  })

  it('may fill the limit exactly', async () => {
    expect(await read({ body: 'a'.repeat(LIMIT) })).toHaveLength(LIMIT)
  })
})

describe('a hostile reply', () => {
  const zeros = Buffer.alloc(32 * 1024 * 1024)
  // A gzip header, then any number of empty blocks.
  const emptyBlock = Buffer.from('000000ffff', 'hex')
  const hollow = Buffer.concat([gzipSync('').subarray(0, 10), Buffer.alloc(5 * 4_000_000, emptyBlock)])

  it.each([
    ['one byte over the limit', { body: 'a'.repeat(LIMIT + 1) }, 'too_large'],
    ['endless', endless('a'.repeat(4096)), 'too_large'],
    ['a gzip bomb', encoded('gzip', gzipSync(zeros)), 'too_large'],
    ['a brotli bomb', encoded('br', brotli(zeros)), 'too_large'],
    ['a bomb in a bomb', encoded('gzip, br', brotli(gzipSync(zeros))), 'too_large'],
    ['a bomb that decompresses to nothing', encoded('gzip, br', brotli(hollow)), 'too_large'],
    [
      'compressed three times',
      encoded('gzip, gzip, gzip', gzipSync(gzipSync(gzipSync('a')))),
      'bad_encoding',
    ],
    ['corrupt gzip', encoded('gzip', 'this is not gzip'), 'bad_encoding'],
    ['corrupt brotli', encoded('br', Buffer.alloc(64, 0xff)), 'bad_encoding'],
    ['compressed in a way that we did not offer', encoded('zstd', 'x'), 'bad_encoding'],
    ['oversized in its headers', { headers: { filler: 'a'.repeat(MAX_HEADER_BYTES) } }, 'too_large'],
    ['cut off halfway', (response) => response.write('half', () => response.destroy()), 'connection'],
  ])('that is %s ends with a reason', async (_, answer, reason) => {
    await expect(read(answer)).rejects.toMatchObject({ reason })
  })

  it.each([
    ['body', 'HTTP/1.1 200 OK\r\n\r\n'],
    ['headers', 'HTTP/1.1 200 OK\r\nfiller: '],
  ])('that drips its %s times out', async (_, start) => {
    const drip = ({ socket }) => {
      socket.write(start)
      const timer = setInterval(() => socket.write('a'), 20)
      socket.on('close', () => clearInterval(timer))
    }
    await expect(read(drip, 300)).rejects.toMatchObject({ reason: 'timeout' })
  })

  it('that stalls while compressed times out', async () => {
    const stalled = { ...encoded('gzip', gzipSync('hello').subarray(0, 12)), keepOpen: true }
    await expect(read(stalled, 300)).rejects.toMatchObject({ reason: 'timeout' })
  })
})

describe('skimming', () => {
  it('gives the start of an endless body', async () => {
    expect(await (await replyOf(endless('ab'.repeat(4096)))).skim()).toBe('ab'.repeat(4096))
  })

  it('gives what has come of a body that is left open, as often as asked', async () => {
    const reply = await replyOf({ body: 'so far', keepOpen: true })
    expect([await reply.skim(), await reply.skim()]).toEqual(['so far', 'so far'])
  })

  it('gives nothing of a corrupt body', async () => {
    expect(await (await replyOf(encoded('gzip', 'this is not gzip'))).skim()).toBe('')
  })
})
