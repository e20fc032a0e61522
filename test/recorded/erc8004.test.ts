import { parseUnits } from 'viem'
import { describe, expect, it } from 'vitest'
import { groupBy, sum } from '@/lib/core/collections'
import { fileSourceOf } from '@/lib/ingest/erc8004/file-source'
import { agentListing } from '@/lib/protocols/erc8004/agent-listing'
import { tallyFeedback } from '@/lib/protocols/erc8004/feedback'
import { readRegistration, serviceEntriesOf } from '@/lib/protocols/erc8004/registration'
import { ownerOf, tokenUri } from '@/lib/protocols/erc8004/registry'
import { hostOf } from '@/lib/protocols/service-id'
import { hasFixtures, readFixture } from './fixtures'

const recorded = (name) => readFixture(`data/erc8004/${name}`)

const countBy = (items, keyOf) =>
  Object.fromEntries([...groupBy(items, keyOf)].map(([key, { length }]) => [key, length]))

describe.runIf(hasFixtures)('recorded ERC-8004 data', () => {
  it("gives the ids, owners and URI forms of Ethereum's identity logs", () => {
    const logs = JSON.parse(recorded('identity-logs-ethereum-2026-02-01.json.gz'))
    // Assay reads state, and these events encode an address and a URI just as the calls return them.
    const read = ({ topics: [, id, address], data }) => ({
      id: Number(id),
      owner: ownerOf(BigInt(id)).decode(address)[0],
      ...fileSourceOf(tokenUri(BigInt(id)).decode(data)[0], 'live'),
    })
    const [registered, updated] = [logs.registeredLogs.map(read), logs.uriUpdatedLogs.map(read)]
    const distinct = (rows, field) => new Set(rows.map((row) => row[field])).size

    expect([distinct(registered, 'id'), sum(registered.map(({ id }) => id))]).toEqual([107, 1_732_206])
    expect([distinct(registered, 'owner'), distinct(updated, 'id')]).toEqual([74, 31])
    // The reference's three of "other text" include one bare content id.
    expect(countBy(registered, ({ form }) => form)).toEqual({
      http: 44,
      data_base64: 43,
      data_gzip: 8,
      empty: 3,
      ipfs: 3,
      other: 2,
      cid: 1,
      json: 3,
    })
    expect(countBy(updated, ({ form }) => form)).toEqual({ data_base64: 31, data_gzip: 7, http: 4, ipfs: 3 })
    const inline = [...registered, ...updated].filter(({ form }) => /^data_|json/.test(form))
    expect(countBy(inline, ({ problem }) => problem ?? 'read')).toEqual({ read: 92 })
  })

  it('reads all 9,971 registration files, and finds their service entries', () => {
    const documents = recorded('catalog-agents-2026-03-18.jsonl.gz')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).rawMetadata ?? {})
      .filter((document) => Object.keys(document).length > 0)
    const files = documents.map(readRegistration)
    // Seven are a server's error message, and two are encrypted.
    expect([files.length, files.filter((file) => file === null).length]).toEqual([9971, 9])

    // The reference leaves out lists written as objects, and addresses under any name but `endpoint`.
    const lists = documents.map((document) =>
      serviceEntriesOf(document).filter(({ field }) => field !== 'key'),
    )
    const web = lists
      .flat()
      .filter(({ field, address }) => field === 'endpoint' && /^https?:\/\//.test(address))
    const hosts = new Set(
      web.flatMap(({ address }) => (URL.canParse(address) ? hostOf(new URL(address)) : [])),
    )
    expect([lists.flat().length, web.length, hosts.size]).toEqual([1621, 1363, 269])
    expect(lists.filter(({ length }) => length > 0)).toHaveLength(790)

    const listings = files.map((file, agentId) => agentListing({ agentId, file, provenServices: [] }, 'live'))
    const endpoints = listings.flatMap((listing) => listing.endpoints)
    // These are the reader's own figures, which the reference does not give.
    expect(listings.filter(({ skipReason }) => skipReason === null)).toHaveLength(393)
    expect(countBy(endpoints, ({ protocol }) => protocol)).toEqual({ mcp: 286, a2a: 175, x402: 21 })
  })

  it("tallies the feedback of Base's first ten agents", () => {
    const agents = Object.values(
      JSON.parse(recorded('feedback-base-agents-0-9-2026-07-13.json')).feedback,
    ).map((rows) =>
      rows.map(({ client, score }) => ({
        client: client.toLowerCase(),
        value: String(parseUnits(String(score), 4)),
        decimals: 4,
        tag1: '',
        tag2: '',
      })),
    )
    const tallies = agents.map(tallyFeedback)
    expect(tallies.map(({ entries, raters }) => `${entries}/${raters}`).join(' ')).toBe(
      '57/8 39/20 17/7 34/9 18/4 18/5 8/3 17/3 22/5 15/3',
    )
    expect(sum(tallies.map(({ raters }) => raters))).toBe(67)
    expect(tallyFeedback(agents.flat()).tags[0].all).toMatchObject({
      entries: 245,
      raters: 29,
      sum: '16518.49',
    })
  })
})
