import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { servicePath, withQuery } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import { CHANGE_KINDS } from '@/lib/policy/changes'
import { isServiceId } from '@/lib/protocols/service-id'
import { type ChangeKey, countChanges, listChanges } from '@/lib/queries/changes'
import type { Edition } from '@/lib/queries/edition'
import { readInput } from '@/lib/queries/input'
import { type Asked, loadProceedings } from '@/lib/replies/proceedings'
import type { Handler } from '../bureau/route'
import { requireEdition } from '../edition'
import { paging, queryOf } from '../paging'
import { envelope } from '../respond'
import { requireService } from '../service'
import { changeSchema } from './change-schemas'

export const changeFilters = z.object({
  kind: oneOf(CHANGE_KINDS).optional().describe('Keeps one kind of change.'),
})

function cursorOf({ run, kind, service }: ChangeKey): string {
  return Buffer.from(`change:${run},${kind},${service}`).toString('base64url')
}

function keyIn(cursor: string): ChangeKey | undefined {
  const [, run, named, service = ''] =
    /^change:(\d{1,9}),(\w+),(.+)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? []
  const kind = CHANGE_KINDS.find((one) => one === named)
  return kind && isServiceId(service) ? { run: Number(run), kind, service } : undefined
}

const changeQuery = changeFilters.extend({
  limit: paging.shape.limit,
  cursor: z
    .string()
    .transform(keyIn)
    .refine((key) => key !== undefined, { error: 'must come from a Link header of ours' })
    .optional(),
})

async function changePage(
  db: Database,
  edition: Edition,
  request: Request,
  service?: string,
): Promise<Response> {
  const { kind, limit, cursor: after } = readInput(changeQuery, queryOf(request))
  const [found, total] = await Promise.all([
    listChanges(db, edition, { service, kind }, { limit: limit + 1, after }),
    countChanges(db, edition, { service, kind }),
  ])
  const changes = found.slice(0, limit)
  const asked = (change: ChangeKey): Asked => ({ subjects: [change.service], target: { kind: 'rating' } })
  const proceedingsOf = await loadProceedings(db, changes.map(asked))
  const headers = new Headers({ 'x-total-count': String(total) })
  const last = found.length > limit && changes.at(-1)
  if (last) {
    const next = withQuery(new URL(request.url).pathname, { ...queryOf(request), cursor: cursorOf(last) })
    headers.set('link', `<${next}>; rel="next"`)
  }
  const data = changes.map((change) => ({
    ...change,
    ...{ tier: null, wallet: null, price: null, tools: null, [change.kind]: change.detail },
    proceedings: proceedingsOf(asked(change)),
  }))
  return envelope(changeSchema, data, { headers })
}

export const getChanges: Handler = async ({ db }, request) =>
  changePage(db, await requireEdition(db), request)

export const getServiceChanges: Handler<{ id: string }> = async ({ db }, request, { id }) => {
  const edition = await requireEdition(db)
  const service = await requireService(db, edition, id, (moved) =>
    withQuery(`/api/v1${servicePath(moved)}/changes`, queryOf(request)),
  )
  return service instanceof Response ? service : changePage(db, edition, request, service.id)
}
