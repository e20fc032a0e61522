import { z } from 'zod'
import { FIGURES } from '@/lib/policy/figures'
import { caseSummarySchema } from '../cases/schemas'
import { derived, measured } from '../labels'
import { replySchema } from './schemas'

const text = z.string()
const caseIds = z.array(z.int())

export const proceedingsSchema = z.object({
  subject: derived(
    text.nullable(),
    'What a dispute or a reply gives as its subject. Null if nobody can answer.',
  ),
  target: derived(text, 'What either gives as its target.'),
  underReview: measured(caseSummarySchema.nullable(), 'The case that waits. The figure counts meanwhile.'),
  correction: measured(
    z
      .object({
        caseId: derived(z.int(), 'The case that was upheld.'),
        summary: derived(text, 'What it changed.'),
        at: measured(z.iso.datetime(), 'When. Ratings show it from the next run.'),
      })
      .nullable(),
    'The latest correction that no appeal has reversed.',
  ),
  replies: measured(z.array(replySchema), "The answers to it, the owner's first."),
})

export const contestSchema = z.object({
  figure: derived(z.enum(FIGURES), 'What the cases bear on.'),
  waiting: measured(caseIds, 'The latest few that wait for a ruling.'),
  upheld: measured(caseIds, 'The latest few whose correction is in force.'),
})
