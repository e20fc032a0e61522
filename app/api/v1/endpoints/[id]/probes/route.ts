import { pageHeaders, readSlice } from '@/lib/api/paging'
import { presentProbe } from '@/lib/api/present'
import { envelope, notPublished, route } from '@/lib/api/respond'
import { probe } from '@/lib/api/schemas'
import { Refusal } from '@/lib/core/errors'
import { latestEdition } from '@/lib/queries/edition'
import { findEndpoint } from '@/lib/queries/endpoints'
import { listProbes } from '@/lib/queries/probes'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request, { params }: { params: Promise<{ id: string }> }) => {
  const context = siteContext()
  const slice = readSlice(request)
  const edition = await latestEdition(context.db)
  if (!edition) throw notPublished()
  const endpoint = await findEndpoint(context.db, edition, (await params).id)
  if (!endpoint) throw new Refusal(404, 'not_found', 'No endpoint has this id.')
  const { probes, total } = await listProbes(context, edition, endpoint.id, slice)
  return envelope(probe, probes.map(presentProbe), { headers: pageHeaders(request, slice, total) })
})
