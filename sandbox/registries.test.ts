import { describe, expect, it } from 'vitest'
import { timeOfNight, visitSandbox } from '@/test/sandbox'

const { fetch, goToNight } = visitSandbox()
const getJson = async (url) => (await fetch(url)).json()

async function readBazaar(name, limit = 100) {
  const items = []
  for (let offset = 0, pages = 1; ; pages++) {
    const page = await getJson(
      `http://${name}.bazaar.test/discovery/resources?limit=${limit}&offset=${offset}`,
    )
    items.push(...page.items)
    offset += page.pagination.limit
    if (offset >= page.pagination.total) return { items, pages, total: page.pagination.total }
  }
}

async function readRegistry(query) {
  const rows = []
  let cursor = ''
  do {
    const page = await getJson(
      `http://registry.mcp.test/v0.1/servers?${new URLSearchParams({ ...query, cursor })}`,
    )
    rows.push(
      ...page.servers.map(({ server, _meta }) => ({
        ...server,
        ..._meta['io.modelcontextprotocol.registry/official'],
      })),
    )
    cursor = page.metadata.nextCursor
  } while (cursor)
  return rows
}

const northItem = async (url) => (await readBazaar('north')).items.find((item) => item.resource === url)
const named = (rows, name) => rows.filter((row) => row.name === name)

describe('the Bazaars', () => {
  it('cap the limit in the north, and page through each item once', async () => {
    const { items, pages, total } = await readBazaar('north')
    expect(pages).toBeGreaterThan(1)
    expect(new Set(items.map((item) => item.resource)).size).toBe(total)
    expect(items.every((item) => item.x402Version === 2 && item.lastUpdated.endsWith('Z'))).toBe(true)
  })

  it('mix versions, junk and some northern items in the south', async () => {
    const { items, total } = await readBazaar('south', 20)
    const urls = items.map((item) => item.resource)
    expect(new Set(urls).size).toBe(total)
    expect(new Set(items.map((item) => item.x402Version))).toEqual(new Set([1, 2]))
    expect(items.every((item) => Number.isInteger(item.lastUpdated))).toBe(true)
    expect(urls).toEqual(expect.arrayContaining(['/api/premium', 'http://api.tidewatch.test/v1/swell']))
  })

  it('lose the south for a night', async () => {
    goToNight(23)
    expect((await fetch('http://south.bazaar.test/discovery/resources')).status).toBe(503)
  })

  it('give example path parameters', async () => {
    const item = await northItem('http://api.tidewatch.test/v1/tides/:port')
    expect(item.extensions.bazaar.info.input).toEqual({
      type: 'http',
      method: 'GET',
      pathParams: { port: 'brest' },
    })
  })

  it('keep an old price until they look again', async () => {
    goToNight(29)
    expect((await northItem('http://grainbell.test/spot')).accepts[0].amount).toBe('3000')
    goToNight(30)
    expect((await northItem('http://grainbell.test/spot')).accepts[0].amount).toBe('6000')
  })

  it('follow launches and delistings', async () => {
    const urls = ['http://windlark.test/wind', 'http://shelfscout.test/products']
    const listed = async () => (await Promise.all(urls.map(northItem))).map(Boolean)
    expect(await listed()).toEqual([false, true])
    goToNight(53)
    expect(await listed()).toEqual([true, false])
  })

  it("miss a route that only the host's manifest names", async () => {
    const url = 'http://api.farefulmar.test/v1/calendar'
    expect((await getJson('http://api.farefulmar.test/.well-known/x402')).resources).toContain(url)
    expect(await northItem(url)).toBeUndefined()
  })
})

describe('the MCP registry', () => {
  it('gives the same rows at any page size', async () => {
    const rows = await readRegistry({ limit: '100' })
    expect(rows.length).toBeGreaterThan(100)
    expect(await readRegistry({ limit: '7' })).toEqual(rows)
  })

  it('has a row for each version, and one latest for each name', async () => {
    goToNight(59)
    const [all, latest] = [await readRegistry({}), await readRegistry({ version: 'latest' })]
    expect(latest.map((row) => row.name)).toEqual([...new Set(all.map((row) => row.name))])
    expect(named(all, 'io.github.docdipper-dev/docs').map((row) => row.isLatest)).toEqual([
      false,
      false,
      false,
      true,
    ])
  })

  it('shows a deleted entry only when asked, or to an incremental reader', async () => {
    const name = 'test.cachecoot/cache'
    expect(named(await readRegistry({}), name)).toMatchObject([{ status: 'active' }])
    goToNight(32)
    expect(named(await readRegistry({}), name)).toEqual([])
    expect(named(await readRegistry({ include_deleted: 'true' }), name)).toMatchObject([
      { status: 'deleted' },
    ])
    const changes = await readRegistry({ updated_since: timeOfNight(31) })
    expect(named(changes, name)).toMatchObject([{ status: 'deleted' }])
    expect(new Set(changes.map((row) => row.updatedAt))).toEqual(new Set([timeOfNight(32)]))
  })

  it('lists templates and packages', async () => {
    const rows = await readRegistry({ version: 'latest' })
    expect(named(rows, 'test.deploydrake/deploy')[0].remotes).toMatchObject([
      { url: 'http://deploydrake.test/{region}/mcp', variables: { region: { default: 'eu' } } },
    ])
    expect(rows.filter((row) => row.packages && !row.remotes)).toHaveLength(5)
  })

  it.each(['limit=0', 'limit=101', 'limit=many', 'updated_since=yesterday'])('refuses %s', async (query) => {
    expect((await fetch(`http://registry.mcp.test/v0.1/servers?${query}`)).status).toBe(400)
  })
})

it('no registry mentions an unlisted service', async () => {
  const everything = [await readBazaar('north'), await readBazaar('south'), await readRegistry({})]
  expect(JSON.stringify(everything)).not.toContain('unlisted-')
})
