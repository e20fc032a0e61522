// What the rest of Assay takes for granted of a reader's output.
import { expect } from 'vitest'
import { z } from 'zod'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { isReachableHost, MAX_URL_LENGTH } from '@/lib/protocols/addresses'
import { LISTING_LIMITS, SKIP_REASONS } from '@/lib/protocols/listing'
import { CAPABILITY_LIMITS } from '@/lib/protocols/observation'
import { isServiceId, serviceIdOf } from '@/lib/protocols/service-id'
import { WARNINGS } from '@/lib/protocols/warnings'
import { MAX_OPTIONS } from '@/lib/protocols/x402/options'

export function expectShape(schema: z.ZodType, value: unknown): void {
  const { error } = schema.safeParse(value)
  expect(error && z.prettifyError(error)).toBeUndefined()
}

export function storable(maxLength: number) {
  return z
    .string()
    .max(maxLength)
    .refine((text) => text.isWellFormed() && !text.includes('\0'), 'PostgreSQL would refuse it')
}

/** Fit for a page or a terminal. */
export function line(maxLength: number) {
  return storable(maxLength).regex(/^[^\p{Cc}\p{Bidi_Control}\u2028\u2029]*$/u)
}

export const webUrl = z
  .instanceof(URL)
  .refine(
    ({ href }) => href.length <= MAX_URL_LENGTH && /^https?:\/\/[^@/]+\/[ -~]*$/.test(href),
    'no web URL',
  )
  .refine((url) => isServiceId(serviceIdOf(url)), 'no service could have it')

export const warnings = z.array(z.enum(Object.keys(WARNINGS)))

export const capability = z.strictObject({
  name: line(CAPABILITY_LIMITS.nameLength),
  description: line(CAPABILITY_LIMITS.descriptionLength),
})

const word = z.string().regex(/^[!-~]{1,200}$/)
const amount = z.string().regex(/^(?:0|[1-9]\d{0,77})$/)
export const options = z
  .array(z.strictObject({ scheme: word, network: word, asset: word, payTo: word, amount }))
  .max(MAX_OPTIONS)

const query = z.string().regex(/^[\w*.%+=&-]*$/)
const terms = z.strictObject({
  method: z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']).nullable(),
  pathParams: query,
  exampleQuery: query.max(4096),
  exampleBody: z.strictObject({ text: storable(4096), contentType: word }).nullable(),
  takesInput: z.boolean(),
  options,
})

const endpoint = z.strictObject({
  protocol: z.enum(PROTOCOLS),
  url: webUrl.refine((url) => isReachableHost(url, 'live'), 'not a public host'),
  asListed: line(MAX_URL_LENGTH),
  verified: z.boolean(),
  terms: terms.nullable(),
})

export const listing = z
  .strictObject({
    key: line(MAX_URL_LENGTH + 1 + LISTING_LIMITS.nameLength),
    name: line(LISTING_LIMITS.nameLength),
    title: line(LISTING_LIMITS.nameLength),
    description: line(LISTING_LIMITS.descriptionLength),
    repository: z
      .string()
      .regex(/^github\.com\/[\w-]+\/[\w.-]+$/)
      .optional(),
    endpoints: z.array(endpoint).max(LISTING_LIMITS.endpoints),
    skipReason: z.enum(Object.keys(SKIP_REASONS)).nullable(),
    warnings,
  })
  .refine(
    ({ endpoints, skipReason }) => (endpoints.length === 0) === (skipReason !== null),
    'it must have something to probe, or a reason why not',
  )
