import { Refusal } from '@/lib/core/errors'
import { subjectActForm } from '@/lib/protocols/reputation/enrolment-forms'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { fullExcerpt, type Pieces, publicExcerpt } from '@/lib/reputation/excerpts'
import { readJsonBody } from '../requests'
import { streamOf } from '../stream'
import { DOCUMENT_HEADERS, readQuestion } from './reports'
import type { Handler } from './route'

function respond(pieces: Pieces): Response {
  const headers = { ...DOCUMENT_HEADERS, 'content-type': 'application/json; charset=utf-8' }
  return new Response(streamOf(pieces), { headers })
}

export const getExcerpt: Handler<{ id: string }> = async (bureau, request, { id }) =>
  respond(await publicExcerpt(bureau, id, readQuestion(bureau, request).at))

export const postExcerptQuery: Handler<{ id: string }> = async (bureau, request, { id }) => {
  const asked = readForm(subjectActForm, await readJsonBody(request, LIMITS.bodyBytes))
  if (asked.subject !== id) throw new Refusal(422, 'invalid_input', 'subject must be the id in the path.')
  return respond(await fullExcerpt(bureau, asked))
}
