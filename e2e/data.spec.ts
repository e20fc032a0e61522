import { createHash } from 'node:crypto'
import { expect, test } from '@playwright/test'
import { parse } from 'csv-parse/sync'
import { dataOf } from './api-data'
import { expectAccessibleAndFitting, WIDE } from './examine'
import { castOf } from './visitor'

test.use({ extraHTTPHeaders: { 'x-forwarded-for': '10.7.0.1' } })
const cast = castOf({ researcher: WIDE })

const sha256Of = (bytes) => createHash('sha256').update(bytes).digest('hex')

test('every download has the size and hash that the manifest, the API and the catalogue give', async ({
  request,
}) => {
  const { id, files } = await dataOf(request, '/runs/latest')
  const { snapshot } = await (await request.get('/runs/latest/manifest.json')).json()
  const stored = files.filter(({ sha256 }) => sha256)
  expect(stored.slice(2)).toMatchObject(
    snapshot.parts.map(({ name, bytes, sha256 }) => ({ name, bytes, sha256 })),
  )
  const catalogue = await (await request.get('/catalog.jsonld')).json()
  const listed = catalogue['@graph'].flatMap((node) => node['dcat:distribution'] ?? [])

  for (const { name, url, bytes, sha256 } of stored) {
    const { 'spdx:checksum': checksum } = listed.find((one) => one['dcat:downloadURL']['@id'] === url)
    expect(checksum['spdx:checksumValue']).toBe(sha256)
    const framings = { identity: { 'content-length': String(bytes) }, gzip: { 'content-encoding': 'gzip' } }
    for (const [coding, framing] of Object.entries(framings)) {
      const [path, headers] = [`/runs/${id}/${name}`, { 'accept-encoding': coding }]
      const response = await request.get(path, { headers })
      expect([name, sha256Of(await response.body())]).toEqual([name, sha256])
      expect(response.headers()).toMatchObject({ ...framing, 'access-control-allow-origin': '*' })
      expect((await request.head(path, { headers })).headers()).toMatchObject(framing)
      const again = await request.get(path, {
        headers: { ...headers, 'if-none-match': response.headers().etag },
      })
      expect(again.status()).toBe(304)
    }
  }
  const latest = await request.get('/data.json')
  expect(latest.headers()['content-location']).toBe(`/runs/${id}/data.json`)
  expect(sha256Of(await latest.body())).toBe(stored[0].sha256)
})

test("the CSVs hold data.json's figures", async ({ request }) => {
  const { services, endpoints, wallets } = await (await request.get('/data.json')).json()
  const table = async (name) =>
    parse(await (await request.get(`/runs/latest/${name}.csv`)).body(), { bom: true, columns: true })
  const cells = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, `${value ?? ''}`]))
  const subScores = (agentRank) =>
    Object.fromEntries(
      agentRank.subScores.flatMap(({ id, score, coverage }) => [
        [`${id}_score`, score],
        [`${id}_coverage`, coverage],
      ]),
    )

  expect(await table('services')).toMatchObject(
    services.map(({ id, rank, tier, trust, agentRank }) =>
      cells({
        ...{ id, rank, tier, trust_score: trust.score, ...subScores(agentRank) },
        ...{ agentrank_score: agentRank.score, agentrank_coverage: agentRank.coverage },
      }),
    ),
  )
  expect(await table('endpoints')).toMatchObject(
    endpoints.map(({ url, verdict, uptime }) => cells({ url, verdict, uptime_counted: uptime.counted })),
  )
  expect(await table('wallets')).toMatchObject(
    wallets.map(({ address, payments }) => cells({ address, payments_volume: payments.volume })),
  )
})

test('a past run can be browsed, as its own data.json has it', async ({ request }) => {
  const { researcher } = cast
  // Reliable takes 14 runs, so this one changes many tiers.
  const { id } = (await dataOf(request, '/runs')).at(-14)
  const { services } = await (await request.get(`/runs/${id}/data.json`)).json()
  const figures = (rows) =>
    rows
      .map(({ id, rank, tier, trust, agentRank }) => [id, rank, tier, trust.score, agentRank.score])
      .toSorted()
  expect(figures((await dataOf(request, `/runs/${id}?limit=500`)).ratings)).toEqual(figures(services))
  const [risen] = (await dataOf(request, `/runs/${id}?changed=true&tier=reliable`)).ratings

  await researcher.open('/data')
  await researcher.sees(`--key ${(await (await request.get('/api/bureau-key')).json()).keys[0]}`)
  await expectAccessibleAndFitting(researcher.page)
  await researcher.main.locator(`#runs a[href="/runs/${id}"]`).click()
  await researcher.sees('This is a past run.')
  await researcher.type('Search this run', risen.id.toUpperCase())
  await researcher.press('Search')
  await expect(researcher.page).toHaveURL(/q=/)
  await expect(researcher.main.locator('#ratings tbody tr').first()).toContainText(
    new RegExp(`${risen.id}.*Reliable.*${risen.agentRank.score}.*measured`),
  )
  await expect(researcher.main.locator('#changes')).toContainText(risen.tierChange.reason)
  await expectAccessibleAndFitting(researcher.page)
})

test('an unknown run or file is not found', async ({ request }) => {
  for (const path of ['/runs/999999/data.json', '/runs/01/data.json', '/runs/1/notes.txt', '/api/v1/runs/x'])
    expect(await (await request.get(path)).json()).toMatchObject({ status: 404, code: 'not_found' })
  expect((await request.get('/runs/999999')).status()).toBe(404)
})
