import fc from 'fast-check'
import { isObject, parseJson } from '@/lib/core/json'
import { readMasumiEntry } from '@/lib/protocols/masumi/entry'
import { readRegistryEntry } from '@/lib/protocols/mcp/registry-entry'
import { olasListing, readMech } from '@/lib/protocols/olas/service'
import { readVirtualsAgent } from '@/lib/protocols/virtuals/agent'
import { readBazaarItem } from '@/lib/protocols/x402/bazaar-item'
import { bazaarItem, v1Option } from '../x402-samples'
import { mutatedJson } from './mutate-json'

const SITE = 'https://svc.example.com/'
const named = { name: 'com.example/ferries', description: 'Ferry times' }
const input = { method: 'POST', pathParams: { port: 'north' }, queryParams: { day: '1' }, body: { a: ['b'] } }

/** Each source's reader, with sound entries for it. */
const SOURCES = {
  Bazaar: [
    (item) => readBazaarItem(item, 'live'),
    { ...bazaarItem(input), resource: `${SITE}:port/?at={port}` },
    { ...bazaarItem({ toolName: 'times' }), type: 'mcp', resource: SITE },
    {
      resource: SITE,
      metadata: { serviceName: 'Ferries' },
      accepts: [v1Option({ outputSchema: { input: { ...input, bodyType: 'text', body: 'north' } } })],
    },
  ],
  'MCP registry': [
    (row) => readRegistryEntry(row, 'live'),
    {
      server: {
        ...named,
        title: 'Ferries',
        repository: { url: 'https://github.com/example/ferries.git' },
        remotes: [{ url: `${SITE}{port}`, variables: { port: { default: 'north' } } }],
      },
    },
  ],
  Virtuals: [
    (agent) => readVirtualsAgent(agent, 'live'),
    { id: 7, ...named, resources: [{ url: `${SITE}mcp` }] },
  ],
  Masumi: [
    (entry) => readMasumiEntry(entry, 'live', entry.manifest),
    {
      ...named,
      agentIdentifier: 'a7',
      x402ResourcesUrl: `${SITE}paid.json`,
      manifest: { resources: [{ resource: `${SITE}paid`, type: 'http' }] },
    },
  ],
  Olas: [
    (row) => olasListing(readMech(row) ?? { id: '1', cid: null }, 'Base', row.file, 'live'),
    { id: '0x7', configHash: `0x${'ab'.repeat(32)}`, file: { ...named, url: `${SITE}mcp` } },
  ],
}

export const SOURCE_NAMES = Object.keys(SOURCES)

/** A source's name, and one of its entries as JSON. */
export function entriesOf(source: string): fc.Arbitrary<[string, string]> {
  return fc.tuple(fc.constant(source), mutatedJson(SOURCES[source].slice(1), ['{port}', ':port', '..']))
}

export function listingOf([source, json]: [string, string]) {
  const entry = parseJson(json)
  return SOURCES[source][0](isObject(entry) ? entry : {})
}
