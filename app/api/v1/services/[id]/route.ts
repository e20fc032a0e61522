import { listClaims } from '@/lib/accounts/claims/read'
import { requireEdition } from '@/lib/api/edition'
import { pageHeaders, readSlice } from '@/lib/api/paging'
import { presentDetail } from '@/lib/api/present'
import { envelope, route } from '@/lib/api/respond'
import { serviceDetail } from '@/lib/api/schemas'
import { Refusal } from '@/lib/core/errors'
import { servicePath } from '@/lib/core/paths'
import { loadDeclared } from '@/lib/owners/declared'
import { listDemand } from '@/lib/queries/demand'
import { listEndpoints } from '@/lib/queries/endpoints'
import { listIdentities } from '@/lib/queries/identities'
import { loadListingProceedings } from '@/lib/queries/listing-proceedings'
import { listAnsweredEntries } from '@/lib/queries/proceedings'
import { findService } from '@/lib/queries/service'
import { tallyReviews } from '@/lib/reviews/read'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request, { params }: { params: Promise<{ id: string }> }) => {
  const { config, db } = siteContext()
  const slice = readSlice(request)
  const edition = await requireEdition(db)
  const lookup = await findService(db, edition, (await params).id)
  if (lookup.found === 'moved')
    return new Response(null, { status: 307, headers: { location: `/api/v1${servicePath(lookup.id)}` } })
  if (lookup.found === 'waiting')
    throw new Refusal(404, 'not_rated_yet', 'This service is listed, and the next run will rate it.')
  if (lookup.found === 'nothing') throw new Refusal(404, 'not_found', 'No service has this id.')

  const { service } = lookup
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
  const data = presentDetail(service, parts, edition, config.publicUrl)
  return envelope(serviceDetail, data, { headers: pageHeaders(request, slice, total) })
})
