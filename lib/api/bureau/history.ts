import { z } from 'zod'
import { ENROLMENT_ACTS, listEnrolmentHistory } from '@/lib/queries/enrolment-history'
import { requireSubject } from '@/lib/reputation/known'
import { declared, derived, measured } from '../labels'
import { pageHeaders, readSlice } from '../paging'
import { envelope } from '../respond'
import type { Handler } from './route'

const tags = z.array(z.string()).nullable()

export const enrolmentStep = z.object({
  seq: measured(z.int(), 'Its place in the ledger'),
  at: measured(z.string(), 'When it was recorded'),
  act: measured(z.enum(ENROLMENT_ACTS), 'What the agent did'),
  key: measured(z.string(), 'The key that signed it'),
  isNewKey: derived(z.boolean(), 'Whether another key signed the act before'),
  keySource: measured(z.string().nullable(), "Where the agent's domain vouched for the key"),
  capabilities: declared(tags, 'Its capabilities from then on'),
  promises: declared(tags, 'The ids of its promises from then on'),
  competitors: declared(tags, 'The anchors whose word is not scored from then on'),
  effectiveAt: derived(z.string().nullable(), 'When a withdrawal takes effect'),
})

export const getHistory: Handler<{ id: string }> = async ({ db }, request, { id }) => {
  const slice = readSlice(request)
  const steps = await listEnrolmentHistory(db, await requireSubject(db, id))
  return envelope(enrolmentStep, steps.slice(slice.offset, slice.offset + slice.limit), {
    headers: pageHeaders(request, slice, steps.length),
  })
}
