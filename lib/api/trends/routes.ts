import { servicePath, withQuery } from '@/lib/core/paths'
import { readEcosystemTrends } from '@/lib/queries/history'
import { readInput } from '@/lib/queries/input'
import { listTrends, type ServiceTrends } from '@/lib/queries/trends'
import { trendQuery } from '@/lib/queries/trends-runs'
import type { Handler } from '../bureau/route'
import { requireEdition } from '../edition'
import { queryOf } from '../paging'
import { envelope } from '../respond'
import { requireService } from '../service'
import { ecosystemTrendsSchema, serviceTrendsSchema } from './schemas'

export const getServiceTrends: Handler<{ id: string }> = async ({ db }, request, params) => {
  const { window } = readInput(trendQuery, queryOf(request))
  const edition = await requireEdition(db)
  const service = await requireService(db, edition, params.id, (id) =>
    withQuery(`/api/v1${servicePath(id)}/trends`, { window }),
  )
  if (service instanceof Response) return service
  const [trends] = await listTrends(db, edition, [service], window)
  return envelope(serviceTrendsSchema, trends as ServiceTrends)
}

export const getEcosystemTrends: Handler = async ({ db }, request) => {
  const { window } = readInput(trendQuery, queryOf(request))
  return envelope(ecosystemTrendsSchema, await readEcosystemTrends(db, await requireEdition(db), window))
}
