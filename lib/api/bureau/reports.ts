import { z } from 'zod'
import { tag, time } from '@/lib/protocols/reputation/fields'
import { readInput } from '@/lib/queries/input'
import type { Bureau } from '@/lib/reputation/bureau'
import { issueOrganizationReport } from '@/lib/reputation/organization'
import { issueReport } from '@/lib/reputation/report'
import { queryOf } from '../paging'
import type { Handler } from './route'

/** A report is made afresh each time. */
export const DOCUMENT_HEADERS = { 'cache-control': 'no-store' }

export function questionAt(now: Date): z.ZodObject<{
  capability: z.ZodOptional<z.ZodString>
  at: z.ZodOptional<z.ZodType<Date, string>>
}> {
  const pastTime = time
    .transform((text) => new Date(text))
    .refine((at) => at.getTime() >= 0 && at <= now, { error: 'must be in the past, and after 1970' })
  return z.object({ capability: tag.optional(), at: pastTime.optional() })
}

export function readQuestion({ now }: Bureau, request: Request): { capability: string | null; at?: Date } {
  const { capability = null, at } = readInput(questionAt(now()), queryOf(request))
  return { capability, at }
}

export const getReport: Handler<{ id: string }> = async (bureau, request, { id }) =>
  Response.json(await issueReport(bureau, { subject: id, ...readQuestion(bureau, request) }), {
    headers: DOCUMENT_HEADERS,
  })

export const getOrganizationReport: Handler<{ anchor: string }> = async (bureau, _, { anchor }) =>
  Response.json(await issueOrganizationReport(bureau, anchor), { headers: DOCUMENT_HEADERS })
