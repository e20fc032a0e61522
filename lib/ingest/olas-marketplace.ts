import { arrayOf, dig } from '@/lib/core/json'
import type { EvmChain } from '@/lib/core/networks'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import { urlUnder } from '@/lib/protocols/addresses'
import { unreadableListing } from '@/lib/protocols/listing'
import { readMech } from '@/lib/protocols/olas/service'
import { type Feed, type FeedPage, type FetchJson, feedId, readItem } from './feed'
import { OlasChain } from './olas-chain'
import { listServices } from './olas-listings'

const QUERY = `query Mechs($after: ID!) {
  meches(first: 100, orderBy: id, orderDirection: asc, where: { id_gt: $after }) {
    id configHash service { metadata { metadata } }
  }
}`

export interface Marketplace {
  label: string
  /** Where we have a node for it, and so may list its ERC-8004 agents. */
  chain?: EvmChain
}

interface Cursor {
  after: string
  fetches: number
}

async function fetchMechs(fetchJson: FetchJson, url: URL, after: string): Promise<unknown[]> {
  const body = JSON.stringify({ query: QUERY, variables: { after } })
  const document = await fetchJson(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  })
  // GraphQL reports errors under HTTP 200, sometimes beside part of the data.
  const errors = arrayOf(dig(document, 'errors'))
  if (errors.length > 0) throw new Halt('server_error', cleanText(dig(errors[0], 'message'), 150))
  const rows = dig(document, 'data', 'meches')
  if (!Array.isArray(rows)) throw new Halt('not_protocol', 'the page has no list of mechs')
  return rows
}

function nextAfter({ after, fetches }: Cursor, rows: unknown[]): FeedPage<Cursor>['next'] {
  // A subgraph that is being rebuilt answers with nothing.
  if (rows.length === 0) return { end: { isWhole: true, isSteady: after !== '' } }
  const last = dig(rows.at(-1), 'id')
  // Ids are ordered as text.
  if (typeof last === 'string' && /^\w{1,100}$/.test(last) && last > after)
    return { cursor: { after: last, fetches } }
  return { end: { isWhole: false, problem: 'Its cursor does not advance.' } }
}

/** The mechs that sell on one chain's marketplace, from its subgraph. */
export function marketplaceFeed(subgraphsUrl: string, { label, chain }: Marketplace): Feed<Cursor> {
  const url = urlUnder(subgraphsUrl, `/api/proxy/marketplace-${label.toLowerCase()}`)
  const feed = feedId('olas', url)
  return {
    id: feed,
    source: 'olas',
    url,
    begin: () => ({ isFull: true, cursor: { after: '', fetches: 0 } }),

    async readPage(fetchJson, cursor, context) {
      const rows = await fetchMechs(fetchJson, url, cursor.after)
      const services = rows.flatMap((row) => readMech(row) ?? [])
      const unreadable = rows
        .filter((row) => !readMech(row))
        .map((row) => readItem(row, () => unreadableListing('')))
      const doubled = chain ? await new OlasChain(context, chain).mirrored(services.map(({ id }) => id)) : []
      const { fetches, listings, ...page } = await listServices(context, {
        feed,
        chainLabel: label,
        services,
        doubled,
        fetches: cursor.fetches,
      })
      return {
        ...page,
        listings: [...listings, ...unreadable],
        next: nextAfter({ ...cursor, fetches }, rows),
      }
    },
  }
}
