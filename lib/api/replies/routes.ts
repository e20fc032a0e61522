import { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { hide, itemField } from '@/lib/disputes/hide'
import { line, prose, readId, targetField } from '@/lib/policy/fields'
import { subjectField } from '@/lib/policy/subjects'
import type { Target } from '@/lib/policy/targets'
import { readInput } from '@/lib/queries/input'
import { postReply } from '@/lib/replies/post'
import type { Viewer } from '@/lib/replies/preview'
import { findReply, listReplies } from '@/lib/replies/read'
import { noticeSchema } from '../accounts/party-schemas'
import { type AccountHandler, type OpenHandler, readBody } from '../accounts/route'
import { derived } from '../labels'
import { pageHeaders, queryOf, readSlice } from '../paging'
import { envelope } from '../respond'
import { replyHistorySchema, replySchema } from './schemas'

/** `site` is this site's origin, so that the address of a service's page names the service. */
export function replyFilters(site: string): z.ZodObject<{ subject: z.ZodType<string, string> }> {
  return z.object({ subject: subjectField(site) })
}

export function replyForm(site: string): z.ZodType<{ subject: string; target: Target; text: string }> {
  return z.strictObject({ target: targetField, text: prose(), subject: subjectField(site) })
}

export const noticeForm = z.strictObject({ item: itemField, reason: line() })
export const noticeReceipt = noticeSchema.extend({ item: derived(z.string(), 'What is hidden.') })

async function showReply(db: Queries, id: number | null, viewer: Viewer, status = 200): Promise<Response> {
  const reply = id && (await findReply(db, id, viewer))
  if (!reply) throw new Refusal(404, 'not_found', 'No reply has this id.')
  return envelope(replyHistorySchema, reply, { status })
}

export const getReply: OpenHandler<{ id: string }> = ({ bureau, params, account }) =>
  showReply(bureau.db, readId(params.id), { account, now: bureau.now() })

export const getReplies: OpenHandler = async ({ bureau, request, account }) => {
  const [filters, slice] = [
    readInput(replyFilters(bureau.config.publicUrl), queryOf(request)),
    readSlice(request),
  ]
  const { replies, total } = await listReplies(bureau.db, filters, { account, now: bureau.now() }, slice)
  return envelope(replySchema, replies, { headers: pageHeaders(request, slice, total) })
}

export const addReply: AccountHandler = async ({ bureau, request, account }) => {
  const form = replyForm(bureau.config.publicUrl)
  const { id, isNew } = await postReply(bureau, account, await readBody(form, request))
  return showReply(bureau.db, id, { account, now: bureau.now() }, isNew ? 201 : 200)
}

export const addNotice: AccountHandler = async ({ bureau, request, account }) => {
  const { item, reason } = await readBody(noticeForm, request)
  const { notice, isNew } = await hide(bureau, account, item, reason)
  return envelope(noticeReceipt, { item, ...notice }, { status: isNew ? 201 : 200 })
}
