import { requireClaimedService } from '@/lib/accounts/claims/claimable'
import { findReport } from '@/lib/audits/stored'
import { listAudits } from '@/lib/audits/views/list'
import { seesWhole } from '@/lib/audits/views/preview'
import { type AuditSummary, loadSummaries, type Reader } from '@/lib/audits/views/summary'
import { listServiceAudits } from '@/lib/audits/views/tool-audits'
import { viewAudit } from '@/lib/audits/views/view'
import { Refusal } from '@/lib/core/errors'
import { PAGE_SIZE } from '@/lib/core/table'
import { formatTime } from '@/lib/core/time'
import { readId } from '@/lib/policy/fields'
import { latestEdition } from '@/lib/queries/edition'
import { readInput } from '@/lib/queries/input'
import type { Bureau } from '@/lib/reputation/bureau'
import type { OpenHandler } from '../accounts/route'
import { BADGE_HEADERS } from '../badges/draw'
import type { Handler } from '../bureau/route'
import { pageHeaders, queryOf, readSlice } from '../paging'
import { envelope } from '../respond'
import { drawBadge } from './badge'
import { auditQuery, filtersOf } from './filters'
import { auditSchema, auditSummarySchema, serviceAuditsSchema } from './schemas'

type ById = { id: string }

export function readerOf({ db, now }: Bureau, account: Reader['account'] = null): Reader {
  return { db, account, now: now() }
}

export async function requireAudit<Found>(
  given: string,
  find: (id: number) => Promise<Found | null | undefined>,
): Promise<Found> {
  const id = readId(given)
  const found = id === null ? null : await find(id)
  if (!found) throw new Refusal(404, 'not_found', 'No audit has this id.')
  return found
}

export const getAudits: Handler = async (bureau, request) => {
  const [query, slice] = [
    readInput(auditQuery(bureau.config.publicUrl), queryOf(request)),
    readSlice(request),
  ]
  const { audits, total } = await listAudits(readerOf(bureau), filtersOf(query), slice)
  return envelope(auditSummarySchema, audits, { headers: pageHeaders(request, slice, total) })
}

export const getAudit: OpenHandler<ById> = async ({ bureau, params, account }) => {
  const runId = (await latestEdition(bureau.db))?.id ?? null
  return envelope(
    auditSchema,
    await requireAudit(params.id, (id) => viewAudit(readerOf(bureau, account), id, runId)),
  )
}

export const getSignedReport: OpenHandler<ById> = async ({ bureau, params, account }) => {
  const [stored, now] = [await requireAudit(params.id, (id) => findReport(bureau.db, id)), bureau.now()]
  if (!(await seesWhole(bureau.db, stored, account, now))) {
    const { publishAt } = stored
    const detail = `This report is in its author's preview until ${formatTime(publishAt)}.`
    const retryAfter = Math.ceil((publishAt.getTime() - now.getTime()) / 1000)
    throw new Refusal(403, 'in_preview', detail, { publishAt: publishAt.toISOString(), retryAfter })
  }
  return new Response(stored.envelope, { headers: { 'content-type': 'application/json' } })
}

/** It is the same for everyone, since caches keep it. A ruling or a newer report changes it, so not for long. */
export const getBadge: Handler<ById> = async (bureau, request, params) => {
  const find = async (id: number): Promise<AuditSummary | undefined> =>
    (await loadSummaries(readerOf(bureau), [id]))[0]
  const asked = await requireAudit(params.id, find)
  const shown = ('latest' in queryOf(request) && (await find(asked.latestId))) || asked
  return new Response(drawBadge(shown), { headers: BADGE_HEADERS })
}

/** One cursor pages both lists. A page is short, since each change is read from two whole tool lists. */
export const getServiceAudits: Handler<ById> = async (bureau, request, { id }) => {
  const { offset, limit } = readSlice(request)
  const slice = { offset, limit: Math.min(limit, PAGE_SIZE) }
  const service = await requireClaimedService(bureau.db, id)
  const { free, commissioned } = await listServiceAudits(readerOf(bureau), service, slice)
  const headers = pageHeaders(request, slice, Math.max(free.total, commissioned.total))
  return envelope(
    serviceAuditsSchema,
    { toolLists: free.toolLists, commissioned: commissioned.audits },
    { headers },
  )
}
