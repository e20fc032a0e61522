import { servicePath, withQuery } from '@/lib/core/paths'
import { listAlternatives } from '@/lib/queries/alternatives'
import { readInput } from '@/lib/queries/input'
import type { Handler } from '../bureau/route'
import { requireEdition } from '../edition'
import { queryOf, shortList } from '../paging'
import { presentSummary } from '../present'
import { requireService } from '../service'
import { alternative, alternativesQuery } from './schemas'

export const MAX_ALTERNATIVES = 10

export const getAlternatives: Handler<{ id: string }> = async ({ db, config }, request, params) => {
  const { protocol } = readInput(alternativesQuery, queryOf(request))
  const edition = await requireEdition(db)
  const service = await requireService(db, edition, params.id, (id) =>
    withQuery(`/api/v1${servicePath(id)}/alternatives`, queryOf(request)),
  )
  if (service instanceof Response) return service
  const alternatives = await listAlternatives(db, edition, service.id, { limit: MAX_ALTERNATIVES, protocol })
  const summaries = alternatives.map((row) => presentSummary(row, edition, config.publicUrl))
  return shortList(alternative, summaries, request)
}
