import { expect, it, vi } from 'vitest'
import { unstorableIn } from '@/test/arbitraries'
import { hangUp, refusingPort } from '@/test/loopback'
import { outboundTo, probeScript } from '@/test/probing'
import { paymentRequired } from '@/test/x402-samples'
import { probe } from './probe'
import { EXCERPT_LENGTH } from './visit'

const inTurn = (...answers) =>
  probeScript('x402', '/paid', ({ path }) => (path === '/paid' ? answers.shift() : undefined))

it.each([hangUp, { status: 502 }])(
  'gives a dropped connection or gateway error a second chance (%#)',
  async (hiccup) => {
    expect(await inTurn(hiccup, paymentRequired())).toMatchObject({ reason: 'ok' })
  },
)

it('gives no third chance, and no second one to a crash', async () => {
  expect(await inTurn({ status: 503 }, { status: 503 }, paymentRequired())).toMatchObject({
    reason: 'server_error',
  })
  expect(await inTurn({ status: 500 }, paymentRequired())).toMatchObject({ reason: 'server_error' })
})

it('keeps a short, printable excerpt of any bytes', async () => {
  const body = Buffer.concat([
    Buffer.from('\0\x1b[2J\u202ehello'),
    Buffer.alloc(3, 0xed),
    Buffer.alloc(40_000, '😀'),
  ])
  const { excerpt, detail, curl } = await inTurn({ body })
  expect(excerpt).toMatch(/^\[2J hello/)
  expect(excerpt.length).toBeLessThanOrEqual(EXCERPT_LENGTH)
  expect(unstorableIn([excerpt, detail, curl])).toEqual([])
})

it('leaves no stream open behind it', async () => {
  const closed = vi.fn()
  const heldOpen = (response) => response.on('close', closed).writeHead(429).write('slow down')
  expect(await inTurn(heldOpen)).toMatchObject({ reason: 'rate_limited' })
  await expect.poll(() => closed, { timeout: 20_000 }).toHaveBeenCalled()
})

it('takes the blame for a bug of our own', async () => {
  const outbound = outboundTo(await refusingPort())
  vi.spyOn(outbound.http, 'send').mockRejectedValue(new TypeError('oops\0'))
  expect(
    await probe(outbound, { protocol: 'mcp', url: new URL('http://svc.test/mcp'), listings: [] }),
  ).toMatchObject({
    verdict: 'untested',
    reason: 'our_error',
    detail: 'oops',
  })
})
