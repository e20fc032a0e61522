import { z } from 'zod'
import { CASE_KINDS, CASE_STATES } from '@/lib/policy/cases'
import { derived, measured } from '../labels'

const text = z.string()
const time = z.iso.datetime()

export const caseSummarySchema = z.object({
  id: derived(z.int(), 'Its number in this instance.'),
  kind: measured(z.enum(CASE_KINDS), "An owner's dispute, or a buyer's complaint."),
  subject: derived(text, 'The service that it is about.'),
  target: derived(text, 'What it is about, such as probe:12:340.'),
  title: derived(text, 'The same in words.'),
  state: measured(
    z.enum(CASE_STATES),
    'While open or appealed, the figure is under review and still counts.',
  ),
  isOverdue: derived(z.boolean(), 'Whether it still waits, past its deadline.'),
  openedAt: measured(time, 'When it was opened.'),
  dueAt: derived(time, 'The deadline for its latest ruling.'),
  closedAt: measured(time.nullable(), 'When it was last ruled on, or withdrawn. Null while it waits.'),
})
