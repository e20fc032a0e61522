import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect } from 'vitest'
import { z } from 'zod'
import { parseJson } from '@/lib/core/json'
import { BASE } from '@/lib/core/networks'
import { storableJson } from '@/lib/db/storable'
import { fileSourceOf, IPFS, readFileText } from '@/lib/ingest/erc8004/file-source'
import { isReachableHost, MAX_URL_LENGTH } from '@/lib/protocols/addresses'
import { agentListing, claimedServices } from '@/lib/protocols/erc8004/agent-listing'
import { agentsNamedIn } from '@/lib/protocols/erc8004/proof'
import { IDENTITY_REGISTRY } from '@/lib/protocols/erc8004/registry'
import { readAgentUri, URI_FORM_IDS } from '@/lib/protocols/erc8004/uri'
import { isServiceId } from '@/lib/protocols/service-id'
import { fuzz } from './fuzz'
import { mutatedBody, mutatedJson } from './mutate-json'
import { mutatedBytes, mutatedText } from './mutate-text'
import { expectShape, line, listing, storable } from './shapes'

const SITE = 'https://svc.example.com'
const STANDARD = {
  type: 'https://eips.ethereum.org/EIPS/eip-8004#registration-v1',
  name: 'Ferries',
  description: 'Ferry times, 100% on time',
  active: true,
  services: ['MCP', 'A2A', 'x402', 'web'].map((name) => ({ name, endpoint: `${SITE}/${name}` })),
  registrations: [{ agentId: 7, agentRegistry: `${BASE}:${IDENTITY_REGISTRY}` }],
}
const DIALECT = {
  Name: 'Ferries',
  Active: 'yes',
  endpoints: { mcp: `${SITE}/mcp`, a2a: { URL: `${SITE}/{id}` } },
}
const CID = 'bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi'

const inBase64 = (data) => `data:application/json;base64,${Buffer.from(data).toString('base64')}`
const ENCODINGS = [
  (json) => json,
  (json) => `data:application/json,${encodeURIComponent(json)}`,
  inBase64,
  (json) => inBase64(`\ufeff${json}`),
  (json) => inBase64(gzipSync(json)),
]

const source = z.strictObject({
  form: z.enum(URI_FORM_IDS),
  uri: storable(MAX_URL_LENGTH + 'ipfs://'.length).nullable(),
  host: line(253).nullable(),
  file: z.object().nullable(),
  problem: line(100).nullable(),
})

function expectListable(read) {
  const file = JSON.parse(storableJson(read))
  expectShape(listing, agentListing({ agentId: 7, file, isFetchable: true, provenServices: [] }, 'live'))
  if (file) expect(claimedServices(file, 'live').filter((id) => !isServiceId(id))).toEqual([])
}

const LINKS = [`${SITE}/agent.json`, `ipfs://${CID}/a/agent.json`, CID, `https://${CID}.ipfs.example.com/a/b`]
const WORDS = ['/', '/..', '/%2e', '%2f', '\\', 'ipfs://', '/ipfs/', 'data:', ';base64,', '@', 'localhost']
const json = JSON.stringify(STANDARD)
// A node's bytes are decoded as UTF-8, so no half of a surrogate pair gets this far.
const uris = fc
  .oneof(
    mutatedText(LINKS, WORDS),
    mutatedText([...ENCODINGS.map((encode) => encode(json)), `${SITE}/ipfs/${CID}/a`], WORDS),
    mutatedBytes([gzipSync(json), gzipSync(' '.repeat(2 ** 21))]).map(inBase64),
  )
  .map((uri) => uri.toWellFormed())

fuzz(
  'a URI gives a file, a public address, a path within its content id, or a reason',
  {
    cases: uris,
    reaches: ['http', 'ipfs', 'cid', 'json', 'data_text', 'data_base64', 'data_gzip', 'other'],
    share: 2,
  },
  (uri) => {
    const found = fileSourceOf(uri, 'live')
    expectShape(source, found)
    expectListable(found.file)
    const given = [found.file, found.uri, found.problem].filter((part) => part !== null)
    expect(given).toHaveLength(found.form === 'empty' || found.form === 'other' ? 0 : 1)
    if (found.host === IPFS) {
      const { ipfsPath } = readAgentUri(found.uri)
      const asked = new URL(`http://gateway.test/ipfs/${ipfsPath}`)
      expect(asked.pathname.split('/')[2]).toBe(readAgentUri(uri).ipfsPath.split('/')[0])
    } else if (found.host) expect(isReachableHost(new URL(found.uri), 'live')).toBe(true)
    return found.form
  },
)

fuzz(
  'a file reads the same in every encoding, and makes a sound listing',
  { cases: mutatedJson([STANDARD, DIALECT], ['services', 'endpoint']), reaches: [null] },
  (text) => {
    const { file, problem } = readFileText(text)
    expectListable(file)
    if (file && text.length < 2 ** 18)
      for (const encode of ENCODINGS) expect(fileSourceOf(encode(text), 'live').file).toEqual(file)
    return problem
  },
)

fuzz(
  "a host's file names only ids that a column can hold",
  {
    cases: mutatedBody([{ registrations: STANDARD.registrations }], ['0x', '1']),
    reaches: [0, 1, undefined],
  },
  (body) => {
    const ids = agentsNamedIn(parseJson(body), BASE)
    expectShape(z.array(z.int32().min(0)).nullable(), ids)
    return ids?.length
  },
)
