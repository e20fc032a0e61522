import type { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import type { Edition } from '@/lib/queries/edition'
import { readInput } from '@/lib/queries/input'
import { searchServices } from '@/lib/queries/search'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Handler } from '../bureau/route'
import { requireEdition } from '../edition'
import { pageHeaders, queryOf, readRunSlice } from '../paging'
import { presentSummary } from '../present'
import { envelope } from '../respond'
import { type searchInput, searchQuery, searchResult } from './schemas'

type Result = z.input<typeof searchResult>

async function searchPage(
  { db, config: { publicUrl } }: Bureau,
  edition: Edition,
  query: z.output<typeof searchQuery>,
  slice: Slice,
): Promise<Result> {
  const { reading, services, total, isCut } = await searchServices(db, edition, query, slice)
  return {
    reading: {
      ...reading,
      leads: reading.leads.map(({ path, ...lead }) => ({ ...lead, url: `${publicUrl}${path}` })),
    },
    total,
    isCut,
    services: services.map((service) => presentSummary(service, edition, publicUrl)),
  }
}

/** The route's `data`, from the latest run. */
export async function search(
  bureau: Bureau,
  { limit, offset, ...query }: z.output<typeof searchInput>,
): Promise<Result> {
  return searchPage(bureau, await requireEdition(bureau.db), query, { limit, offset })
}

export const getSearch: Handler = async (bureau, request) => {
  const query = readInput(searchQuery, queryOf(request))
  const { edition, slice } = await readRunSlice(bureau.db, request)
  const result = await searchPage(bureau, edition, query, slice)
  return envelope(searchResult, result, { headers: pageHeaders(request, slice, result.total) })
}
