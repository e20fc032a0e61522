import { z } from 'zod'
import { FINDING_OUTCOMES } from '@/lib/policy/audits'
import { SEVERITIES } from '@/lib/policy/severities'
import { queuedCaseSchema } from '../cases/schemas'
import { declared, derived, measured } from '../labels'

const text = z.string()

export const rulingSchema = z.object({
  outcome: measured(z.enum(FINDING_OUTCOMES), 'A dismissed finding leaves the verdict.'),
  reviewer: measured(text, "The reviewer's name at the time."),
  reasons: declared(text, "The reviewer's words."),
  caseId: derived(z.int().nullable(), "The dispute that led to it. Null for a reviewer's pass."),
  at: measured(z.iso.datetime(), 'When it was made.'),
})

export const queuedFindingSchema = z.object({
  auditId: derived(z.int(), 'The latest report that has it.'),
  title: declared(text, 'What that report is of.'),
  subject: derived(text.nullable(), 'The service or repository. Null for an upload.'),
  isIndex: derived(z.boolean(), 'Whether it is of a free audit, the only kind that can bear on a rating.'),
  waitingSince: measured(z.iso.datetime(), 'When a report first had it.'),
  finding: z.object({
    id: derived(text, 'The same in every version that has it.'),
    rule: derived(text, 'The rule that found it.'),
    severity: derived(z.enum(SEVERITIES), 'High or critical.'),
    file: declared(text, 'Where it is.'),
    line: measured(z.int(), 'From 1.'),
    quote: declared(text, 'Text of that line.'),
    reason: derived(text, 'Why it is a fault.'),
  }),
  ...queuedCaseSchema.pick({ bar: true, hasReviewer: true }).shape,
})
