import { ecosystem } from '@/lib/api/ecosystem-schemas'
import { requireEdition } from '@/lib/api/edition'
import { pageHeaders, readSlice } from '@/lib/api/paging'
import { presentEcosystem } from '@/lib/api/present-payments'
import { envelope, route } from '@/lib/api/respond'
import { readEcosystem } from '@/lib/queries/ecosystem'
import { siteContext } from '@/lib/runs/site-context'

export const GET = route(async (request: Request) => {
  const { db } = siteContext()
  const slice = readSlice(request)
  const edition = await requireEdition(db)
  const data = presentEcosystem(await readEcosystem(db, edition), edition, slice)
  return envelope(ecosystem, data, { headers: pageHeaders(request, slice, data.robotsBlocked.count) })
})
