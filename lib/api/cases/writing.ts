import type { z } from 'zod'
import { casePath } from '@/lib/core/paths'
import { openComplaint } from '@/lib/disputes/complaints'
import { openDispute } from '@/lib/disputes/disputes'
import { makeMove } from '@/lib/disputes/moves'
import { requireCase } from '@/lib/disputes/records'
import type { Move } from '@/lib/policy/case-moves'
import { MAX_FORM_BYTES, readId, serviceField } from '@/lib/policy/fields'
import { subjectField } from '@/lib/policy/subjects'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { type AccountHandler, readBody } from '../accounts/route'
import { readJsonBody } from '../requests'
import { appealForm, commentForm, complaintForm, disputeForm, rulingForm, withdrawalForm } from './forms'
import { serveCase } from './reading'

export const postCase: AccountHandler = async ({ bureau, request, account }) => {
  const body = await readJsonBody(request, MAX_FORM_BYTES)
  const site = bureau.config.publicUrl
  const id = await ('transaction' in body
    ? openComplaint(bureau, account, readForm(complaintForm.extend({ subject: serviceField(site) }), body))
    : openDispute(bureau, account, readForm(disputeForm.extend({ subject: subjectField(site) }), body)))
  return serveCase(bureau, id, { status: 201, headers: { location: `/api/v1${casePath(id)}` } })
}

/** Each move answers with the whole case as it leaves it. */
function moveHandler<Form>(
  form: z.ZodType<Form>,
  moveOf: (form: Form) => [move: Move, text: string],
): AccountHandler<{ id: string }> {
  return async ({ bureau, request, account, params }) => {
    const record = await requireCase(bureau.db, readId(params.id))
    await makeMove(bureau, account, record, ...moveOf(await readBody(form, request)))
    return serveCase(bureau, record.id, { status: 201 })
  }
}

export const postComment = moveHandler(commentForm, ({ text }) => [{ type: 'commented' }, text])
export const postRuling = moveHandler(rulingForm, ({ reasons, ...ruling }) => [
  { type: 'ruled', ...ruling },
  reasons,
])
export const postAppeal = moveHandler(appealForm, ({ statement }) => [{ type: 'appealed' }, statement])
export const postWithdrawal = moveHandler(withdrawalForm, ({ statement }) => [
  { type: 'withdrawn' },
  statement,
])
