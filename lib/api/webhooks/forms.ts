import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { formatCount } from '@/lib/core/text'
import { subjectField } from '@/lib/policy/subjects'
import { DELIVERY_STATES, WEBHOOK_EVENTS, WEBHOOK_LIMITS } from '@/lib/policy/webhooks'
import { MAX_URL_LENGTH } from '@/lib/protocols/addresses'

// The URL parser would drop or respell these in silence.
const UNFIT_IN_URL = /[\s\p{Cc}\p{Cf}\p{Surrogate}]/u

const url = z
  .string({ error: 'must be a URL' })
  .max(MAX_URL_LENGTH, { error: `must be at most ${formatCount(MAX_URL_LENGTH)} characters` })
  .trim()
  .refine((text) => !UNFIT_IN_URL.test(text), { error: 'must hold no spaces or unprintable characters' })
  .describe('Where to POST each event: https, on a public host.')

const events = z
  .array(oneOf(WEBHOOK_EVENTS), { error: 'must be a list' })
  .min(1, { error: 'must name at least one event' })
  .describe('The types of event to send.')

function subjects(site: string): z.ZodType<string[], string[]> {
  const most = WEBHOOK_LIMITS.subjects
  return z
    .array(subjectField(site), { error: 'must be a list' })
    .min(1, { error: 'must name at least one service or repository' })
    .max(most, { error: `may name ${most} services and repositories at most` })
    .describe('The services to follow, by id or URL. A repository, as github.com/owner/name, has only cases.')
}

type Fields = { url: typeof url; events: typeof events; subjects: ReturnType<typeof subjects> }
type Changes = { [Name in keyof Fields]: z.ZodOptional<Fields[Name]> } & {
  isPaused: z.ZodOptional<z.ZodBoolean>
}

/** `site` is our origin, where the address of a service's page names it too. */
export function webhookForm(
  site: string,
): z.ZodObject<Omit<Fields, 'events'> & { events: z.ZodDefault<typeof events> }> {
  return z.strictObject({ url, events: events.default([...WEBHOOK_EVENTS]), subjects: subjects(site) })
}

export function changeForm(site: string): z.ZodObject<Changes> {
  const isPaused = z
    .boolean({ error: 'must be true or false' })
    .describe('True pauses it, and false resumes it.')
  return z.strictObject({ url, events, subjects: subjects(site), isPaused }).partial()
}

export const deliveryFilters = z.object({
  state: oneOf(DELIVERY_STATES).optional().describe('Keeps the deliveries in this state.'),
})
