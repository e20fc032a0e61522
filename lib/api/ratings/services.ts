import type { z } from 'zod'
import { listClaims } from '@/lib/accounts/claims/read'
import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { servicePath, withQuery } from '@/lib/core/paths'
import { loadDeclared } from '@/lib/owners/declared'
import { listDemand } from '@/lib/queries/demand'
import type { Edition } from '@/lib/queries/edition'
import { findEndpoint, listEndpoints } from '@/lib/queries/endpoints'
import { listFilters } from '@/lib/queries/filters'
import { listIdentities } from '@/lib/queries/identities'
import { readInput } from '@/lib/queries/input'
import { loadListingProceedings } from '@/lib/queries/listing-proceedings'
import { listPastRatings } from '@/lib/queries/past-ratings'
import { listProbes } from '@/lib/queries/probes'
import { listAnsweredEntries } from '@/lib/queries/proceedings'
import type { ServiceDetail } from '@/lib/queries/service'
import { listServices } from '@/lib/queries/services'
import type { Bureau } from '@/lib/reputation/bureau'
import { loadPruned } from '@/lib/retention/pruned'
import { tallyReviews } from '@/lib/reviews/read'
import type { Handler } from '../bureau/route'
import { probe } from '../endpoint-schemas'
import { pageHeaders, queryOf, readRunSlice } from '../paging'
import { presentDetail, presentProbe, presentSummary } from '../present'
import { envelope } from '../respond'
import { pastRating, serviceDetail, serviceSummary } from '../schemas'
import { requireService } from '../service'

type ById = { id: string }

export const getServices: Handler = async ({ config, db }, request) => {
  const filters = readInput(listFilters, queryOf(request))
  const { edition, slice } = await readRunSlice(db, request)
  const { services, total } = await listServices(db, edition, filters, slice)
  const data = services.map((service) => presentSummary(service, edition, config.publicUrl))
  return envelope(serviceSummary, data, { headers: pageHeaders(request, slice, total) })
}

/** With a page of its endpoints, and how many it has in all. */
export async function loadServiceDetail(
  { config, db }: Bureau,
  edition: Edition,
  service: ServiceDetail,
  slice: Slice,
): Promise<{ data: z.input<typeof serviceDetail>; total: number }> {
  const [{ endpoints, total }, demand, identities, ledgerProceedings, reviews, claims, declared] =
    await Promise.all([
      listEndpoints(db, edition, service.id, slice),
      listDemand(db, edition, service.id),
      listIdentities(db, service.id),
      listAnsweredEntries(db, service.id),
      tallyReviews(db, service.id),
      listClaims(db, service.id),
      loadDeclared(db, service.id),
    ])
  const answered = endpoints.map(await loadListingProceedings(db, endpoints))
  const parts = { endpoints: answered, demand, identities, ledgerProceedings, reviews, claims, declared }
  return { data: presentDetail(service, parts, edition, config.publicUrl), total }
}

export const getService: Handler<ById> = async (bureau, request, params) => {
  const { edition, slice } = await readRunSlice(bureau.db, request)
  const service = await requireService(bureau.db, edition, params.id, (id) =>
    withQuery(`/api/v1${servicePath(id)}`, queryOf(request)),
  )
  if (service instanceof Response) return service
  const { data, total } = await loadServiceDetail(bureau, edition, service, slice)
  return envelope(serviceDetail, data, { headers: pageHeaders(request, slice, total) })
}

export const getPastRatings: Handler<ById> = async ({ db }, request, params) => {
  const { edition, slice } = await readRunSlice(db, request)
  const service = await requireService(db, edition, params.id, (id) =>
    withQuery(`/api/v1${servicePath(id)}/history`, queryOf(request)),
  )
  if (service instanceof Response) return service
  const { ratings, total } = await listPastRatings(db, edition, { serviceId: service.id }, slice)
  return envelope(pastRating, ratings, { headers: pageHeaders(request, slice, total) })
}

export const getProbes: Handler<ById> = async (bureau, request, { id }) => {
  const { edition, slice } = await readRunSlice(bureau.db, request)
  const endpoint = await findEndpoint(bureau.db, edition, id)
  if (!endpoint) throw new Refusal(404, 'not_found', 'No endpoint has this id.')
  const { probes, total } = await listProbes(bureau, edition, endpoint, slice)
  const pruned = await loadPruned(bureau.db, endpoint.id)
  const headers = new Headers(pageHeaders(request, slice, total))
  if (pruned) headers.set('x-pruned-count', String(pruned.count))
  return envelope(probe, probes.map(presentProbe), { headers })
}
