import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { NO_CATEGORY } from '@/lib/disputes/kinds/category'
import { STATE_FILTERS } from '@/lib/disputes/read'
import { RULING_OUTCOMES, STAGES } from '@/lib/policy/case-moves'
import { prose, targetField, transactionField } from '@/lib/policy/fields'
import { subjectField } from '@/lib/policy/subjects'
import { DATA_ERRORS } from '@/lib/protocols/reputation/policy'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'

const category = z.preprocess(
  (given) => (given === null ? NO_CATEGORY : given),
  oneOf([...CATEGORIES.map(({ id }) => id), NO_CATEGORY]),
)

// This and a complaint also take a `subject`, whose reading depends on the site's origin.
export const disputeForm = z.strictObject({
  target: targetField,
  statement: prose(),
  category: category.optional(),
  reason: oneOf(DATA_ERRORS).optional(),
  disclose: z.boolean({ error: 'must be true or false' }).optional(),
})

export const complaintForm = z.strictObject({
  transaction: transactionField,
  statement: prose(),
})

export const commentForm = z.strictObject({ text: prose() })
export const rulingForm = z.strictObject({
  stage: oneOf(STAGES),
  outcome: oneOf(RULING_OUTCOMES),
  reasons: prose(),
})
export const appealForm = z.strictObject({ statement: prose() })
export const withdrawalForm = z.strictObject({ statement: prose(0).default('') })

export const stateFilter = z.object({ state: oneOf(STATE_FILTERS).optional() })

export function subjectFilter(site: string): { subject: z.ZodOptional<z.ZodType<string, string>> } {
  return { subject: subjectField(site).optional() }
}
