import { z } from 'zod'
import { oneOf } from '../../core/choices'
import { freeText, listOf, signed, subject, tag } from './fields'
import { PROMISE_CLASSES } from './outcomes'
import { LIMITS } from './policy'

const promise = z.strictObject({
  id: tag,
  class: oneOf(PROMISE_CLASSES),
  text: freeText.min(1, { error: 'must not be empty' }),
})

/** Each enrolment or amendment states the whole declaration. */
export const enrolmentForm = z.strictObject({
  subject,
  capabilities: listOf(tag, LIMITS.capabilities).min(1, { error: 'must name at least one' }),
  promises: listOf(promise, LIMITS.promises).optional(),
  competitors: listOf(subject, LIMITS.competitors).optional(),
  ...signed,
})

/** A withdrawal, or a request for the full excerpt. */
export const subjectActForm = z.strictObject({ subject, ...signed })

export type EnrolmentForm = z.infer<typeof enrolmentForm>
export type SubjectActForm = z.infer<typeof subjectActForm>
