import { describe, expect, it } from 'vitest'
import { BASE } from '@/lib/core/networks'
import { serve, testClient } from '@/test/loopback'
import { LogReader } from './logs'
import { RpcPool } from './rpc'

const FILTER = { address: '0x01', topics: [] }
const refusal = (code, message, status = 200) => ({ status, body: { error: { code, message } } })

/** A node with one log in every hundredth block, unless `refuse` answers first. */
async function node(refuse = () => undefined) {
  const asked = []
  const { origin, requests } = await serve(({ json }) => {
    const [from, to] = [Number(json.params[0].fromBlock), Number(json.params[0].toBlock)]
    asked.push([from, to])
    const blocks = Array.from({ length: to - from + 1 }, (_, index) => from + index).filter(
      (block) => block % 100 === 0,
    )
    const log = { address: '0x01', topics: [], data: '0x', transactionHash: '0x02', logIndex: '0x0' }
    return (
      refuse(from, to, asked.length) ?? {
        body: { result: blocks.map((blockNumber) => ({ ...log, blockNumber })) },
      }
    )
  })
  return { url: origin, asked, requests }
}

function reader(...urls) {
  const { config, http } = testClient({
    ASSAY_BASE_RPC_URLS: urls.join(),
    ASSAY_RPC_RPS: 100_000,
    ASSAY_TIMEOUT_MS: 500,
  })
  return new LogReader(new RpcPool({ config, http, signal: new AbortController().signal }, BASE))
}

describe('a range that a provider refuses', () => {
  it('is halved even when the provider advises the same range, down to one block that is reported', async () => {
    const { url, asked } = await node((from, to) =>
      from <= 150 && to >= 150
        ? refusal(-32602, `query exceeds max results 20000, retry with the range ${from}-${to}`)
        : undefined,
    )
    const { logs, gaps } = await reader(url).read(FILTER, { from: 100, to: 199 })
    expect(asked.slice(0, 3).sort()).toEqual([
      [100, 149],
      [100, 199],
      [150, 199],
    ])
    expect(new Set(asked.map(String)).size).toBe(asked.length)
    expect(logs.map(({ blockNumber }) => blockNumber)).toEqual([100])
    expect(gaps).toEqual([{ from: 150, to: 150, problem: expect.stringContaining('max results') }])
  })

  it.each([
    [500, refusal(-32614, 'eth_getLogs is limited to a 500 range', 413)],
    [1000, refusal(-32614, 'eth_getLogs is limited to a 1,000 range', 413)],
    [
      500,
      refusal(
        -32600,
        'You can make eth_getLogs requests with up to a 500 block range. This block range should work: [0x0, 0x1f3]',
        400,
      ),
    ],
    [700, refusal(-32602, 'range 2000 exceeds limit of 700')],
  ])('is cut at once to the %i blocks that the provider names', async (cap, answer) => {
    const { url, asked } = await node((from, to) => (to - from >= cap ? answer : undefined))
    const logs = reader(url)
    await logs.read(FILTER, { from: 0, to: 1999 })
    expect((await logs.read(FILTER, { from: 0, to: 6999 })).logs).toHaveLength(70)
    expect(asked).toHaveLength(1 + Math.ceil(2000 / cap) + 7000 / cap)
  })

  it.each([
    refusal(-32005, 'query returned more than 10000 results'),
    refusal(-32602, 'Log response size exceeded.'),
    refusal(-32000, 'logs matched by query exceeds limit of 10000'),
    refusal(-32000, 'block range too large'),
    { status: 413, body: 'Payload Too Large' },
  ])('is narrowed until it is read: %j', async (answer) => {
    const { url } = await node((from, to) => (to - from >= 300 ? answer : undefined))
    expect(await reader(url).read(FILTER, { from: 0, to: 2999 })).toMatchObject({
      logs: { length: 30 },
      gaps: [],
    })
  })

  it('is fitted to each provider apart', async () => {
    const small = await node((from, to, count) =>
      count > 3
        ? refusal(-32601, 'closed')
        : to - from >= 10
          ? refusal(-32600, 'up to a 10 block range')
          : undefined,
    )
    const large = await node()
    const logs = reader(small.url, large.url)
    await logs.read(FILTER, { from: 0, to: 49 })
    await logs.read(FILTER, { from: 1000, to: 2999 })
    expect(large.asked.at(-1)).toEqual([1000, 2999])
  })
})

describe('a provider that is busy or down', () => {
  it.each([200, 429])(
    'is asked for the same range again after a rate limit under HTTP %i',
    async (status) => {
      const { url, asked } = await node((_from, _to, count) =>
        count === 1 ? refusal(-32016, 'over rate limit', status) : undefined,
      )
      expect((await reader(url).read(FILTER, { from: 0, to: 99 })).gaps).toEqual([])
      expect(asked).toEqual([
        [0, 99],
        [0, 99],
      ])
    },
  )

  it('leaves the ranges that time out as gaps, and the others are still read', async () => {
    const { url } = await node((from, to) =>
      to - from >= 100 ? refusal(-32614, 'limited to a 100 range') : from >= 300 ? () => {} : undefined,
    )
    const { logs, gaps } = await reader(url).read(FILTER, { from: 0, to: 499 })
    expect(logs).toHaveLength(3)
    expect(gaps).toMatchObject([
      { from: 300, to: 399 },
      { from: 400, to: 499 },
    ])
  })

  it('is given up on, and not asked for every range of a long scan', async () => {
    const { url, asked } = await node(() => refusal(-32601, 'no such method'))
    const { gaps } = await reader(url).read(FILTER, { from: 0, to: 999_999 })
    expect([gaps[0].from, gaps.at(-1).to, asked.length < 40]).toEqual([0, 999_999, true])
  })

  it("never has its URL's key repeated, and is sent the URL's password", async () => {
    const { url, requests } = await node(() => refusal(-32000, 'key s3cr3t-s3cr3t-s3cr3t is not valid'))
    const { gaps } = await reader(`${url.replace('//', '//me:p%40ss@')}/v2/s3cr3t-s3cr3t-s3cr3t`).read(
      FILTER,
      { from: 0, to: 9 },
    )
    expect(gaps[0].problem).toBe(`${new URL(url).host}: key … is not valid`)
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`)
  })
})

it('asks nothing for an empty list of addresses, which a node would take to mean all', async () => {
  const { url, asked } = await node()
  expect(await reader(url).read({ ...FILTER, topics: [null, []] }, { from: 0, to: 99 })).toEqual({
    logs: [],
    gaps: [],
  })
  expect(asked).toEqual([])
})
