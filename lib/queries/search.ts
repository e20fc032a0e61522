import { type Slice, uniqueBy } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { type Identifier, readIdentifiers } from '@/lib/search/identifiers'
import { type Findings, type Lookup, MAX_RESULTS, type Match, type Reading } from '@/lib/search/results'
import type { Edition } from './edition'
import type { ListFilters } from './filters'
import { loadRunTable, passes, type TableRow } from './run-table'
import { lookUpAddress } from './search-address'
import { lookUpAgent } from './search-agent'
import { lookUpLoosely } from './search-loose'
import { findByTask } from './search-task'
import { lookUpWallet } from './search-wallet'
import {
  type ScoredService,
  type ServiceList,
  type ServiceRow,
  withProceedings,
  withScorecards,
} from './services'
import { comparing } from './table-order'
import { pageAmong } from './table-page'

export type FoundService = ServiceRow & { match: Match }

export interface SearchResults<Service = FoundService> extends ServiceList<Service> {
  reading: Reading
  /** Whether more services may match than a search gives. */
  isCut: boolean
}

type Search = ListFilters & { q: string }

function lookUpIdentifier(db: Database, edition: Edition, identifier: Identifier): Promise<Lookup> {
  if (identifier.kind === 'wallet') return lookUpWallet(db, edition, identifier)
  return identifier.kind === 'agent'
    ? lookUpAgent(db, edition, identifier)
    : lookUpAddress(db, edition, identifier)
}

/** Those of some services that pass every filter but the tier and the words. */
async function rowsAmong(db: Database, edition: Edition, ids: string[], search: Search): Promise<TableRow[]> {
  const { byId } = await loadRunTable(db, edition)
  return ids
    .map((id) => byId.get(id))
    .filter((row): row is TableRow => row !== undefined && passes(row.facet, search))
}

/** Each service by its closest tie, and those as close as each other by rank. */
async function findingsOf(
  db: Database,
  edition: Edition,
  search: Search,
  kind: Reading['kind'],
  { summary, leads, tied }: Lookup,
): Promise<Findings> {
  const closest = uniqueBy(
    tied.toSorted((one, other) => one.closeness - other.closeness),
    ({ id }) => id,
  )
  const ties = new Map(closest.map((tie) => [tie.id, tie]))
  const ranked = (await rowsAmong(db, edition, [...ties.keys()], search)).sort(comparing({ sort: 'rank' }))
  const closenessOf = (id: string): number => ties.get(id)?.closeness ?? 0
  const matches = closest.map(({ id, kind, reason, label = '', isProven = null }): [string, Match] => [
    id,
    { kind, reason, label, text: '', words: [], isProven },
  ])
  return {
    reading: { kind, summary, corrections: [], unmatched: [], leads },
    ids: ranked
      .map(({ id }) => id)
      .sort((one, other) => closenessOf(one) - closenessOf(other))
      .slice(0, MAX_RESULTS),
    explain: async () => new Map(matches),
  }
}

/** The first reading that the index knows, or else the first that is certain, or else the words. */
async function find(db: Database, edition: Edition, search: Search): Promise<Findings> {
  const lookups = await Promise.all(
    readIdentifiers(search.q).map(async (identifier) => ({
      ...identifier,
      ...(await lookUpIdentifier(db, edition, identifier)),
    })),
  )
  const chosen = lookups.find(({ isKnown }) => isKnown) ?? lookups.find(({ isCertain }) => isCertain)
  if (chosen) return findingsOf(db, edition, search, chosen.kind, chosen)
  const found = await findByTask(db, edition, search.q, search)
  const loosely = found.isBlank ? await lookUpLoosely(db, edition, search.q) : null
  return loosely ? findingsOf(db, edition, search, 'task', loosely) : found
}

/** Finds services by a task, a name, a URL, a host, a wallet or an agent id. With no sort, the best come first. */
export async function searchServices(
  db: Database,
  edition: Edition,
  search: Search,
  slice: Slice,
): Promise<SearchResults> {
  const { reading, ids, explain } = await find(db, edition, search)
  const found = await rowsAmong(db, edition, ids, search)
  const { rows, ...counts } = pageAmong(search.sort ? found.sort(comparing(search)) : found, search, slice)
  const [shown, matches] = await Promise.all([withProceedings(db, rows), explain(rows.map(({ id }) => id))])
  const services = shown.flatMap((service) => {
    const match = matches.get(service.id)
    return match ? [Object.assign(service, { match })] : []
  })
  return { services, ...counts, reading, isCut: ids.length >= MAX_RESULTS }
}

/** The same services by AgentRank, each with its card. */
export async function searchLeaders(
  db: Database,
  edition: Edition,
  search: Search,
  slice: Slice,
): Promise<SearchResults<FoundService & ScoredService>> {
  const results = await searchServices(db, edition, { ...search, sort: 'agentRank' }, slice)
  return { ...results, services: await withScorecards(db, edition, results.services) }
}
