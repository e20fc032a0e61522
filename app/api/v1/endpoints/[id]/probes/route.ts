import { requireEdition } from '@/lib/api/edition'
import { pageHeaders, readSlice } from '@/lib/api/paging'
import { presentProbe } from '@/lib/api/present'
import { envelope, route } from '@/lib/api/respond'
import { probe } from '@/lib/api/schemas'
import { Refusal } from '@/lib/core/errors'
import { findEndpoint } from '@/lib/queries/endpoints'
import { listProbes } from '@/lib/queries/probes'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request, { params }: { params: Promise<{ id: string }> }) => {
  const context = siteContext()
  const slice = readSlice(request)
  const edition = await requireEdition(context.db)
  const endpoint = await findEndpoint(context.db, edition, (await params).id)
  if (!endpoint) throw new Refusal(404, 'not_found', 'No endpoint has this id.')
  const { probes, total } = await listProbes(context, edition, endpoint, slice)
  return envelope(probe, probes.map(presentProbe), { headers: pageHeaders(request, slice, total) })
})
