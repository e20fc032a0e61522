import { z } from 'zod'
import { caseFileOf } from '@/lib/disputes/case-file'
import { listCorrections } from '@/lib/disputes/log'
import { listQueue } from '@/lib/disputes/queue'
import { listCases } from '@/lib/disputes/read'
import { requireCase } from '@/lib/disputes/records'
import { readId } from '@/lib/policy/fields'
import { readInput } from '@/lib/queries/input'
import type { Bureau } from '@/lib/reputation/bureau'
import { presentParty } from '../accounts/party-schemas'
import type { AccountHandler } from '../accounts/route'
import type { Handler } from '../bureau/route'
import { pageHeaders, queryOf, readSlice } from '../paging'
import { envelope } from '../respond'
import { stateFilter, subjectFilter } from './forms'
import { caseSchema, caseSummarySchema, correctionSchema, queuedCaseSchema } from './schemas'

export async function serveCase(
  { db, now }: Bureau,
  id: number | null,
  init?: ResponseInit,
): Promise<Response> {
  const file = await caseFileOf(db, await requireCase(db, id), now())
  const events = file.events.map((event) => ({ ...event, party: presentParty(event.party) }))
  return envelope(caseSchema, { ...file, events }, init)
}

export const getCase: Handler<{ id: string }> = (bureau, _request, { id }) => serveCase(bureau, readId(id))

export const getCases: Handler = async ({ config, db, now }, request) => {
  const filters = stateFilter.extend(subjectFilter(config.publicUrl))
  const [{ subject, state }, slice] = [readInput(filters, queryOf(request)), readSlice(request)]
  const { cases, total } = await listCases(
    db,
    { subjects: subject ? [subject] : undefined, state },
    slice,
    now(),
  )
  return envelope(caseSummarySchema, cases, { headers: pageHeaders(request, slice, total) })
}

export const getCorrections: Handler = async ({ config, db }, request) => {
  const filters = z.object(subjectFilter(config.publicUrl))
  const slice = readSlice(request)
  const { corrections, total } = await listCorrections(db, readInput(filters, queryOf(request)), slice)
  return envelope(correctionSchema, corrections, { headers: pageHeaders(request, slice, total) })
}

export const getQueue: AccountHandler = async ({ bureau, request, account }) => {
  const slice = readSlice(request)
  const { cases, total } = await listQueue(bureau, account, slice)
  return envelope(queuedCaseSchema, cases, { headers: pageHeaders(request, slice, total) })
}
