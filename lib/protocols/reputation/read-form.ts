import type { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'

const ISSUES_NAMED = 5

function describe(issue: z.core.$ZodIssue): string {
  const where = issue.path.join('.')
  if (issue.code !== 'unrecognized_keys') return `${where || 'It'} ${issue.message}.`
  return `${[where, cleanText(issue.keys[0], 60)].filter(Boolean).join('.')} is not a known member.`
}

const wording: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'invalid_type' && issue.expected === 'object' ? 'must be an object' : 'is out of range'

/** A submission's body, or a refusal that names what is wrong with it. */
export function readForm<Output>(schema: z.ZodType<Output>, body: unknown): Output {
  const parsed = schema.safeParse(body, { error: wording })
  if (parsed.success) return parsed.data
  throw new Refusal(422, 'invalid_input', parsed.error.issues.slice(0, ISSUES_NAMED).map(describe).join(' '))
}
