import { z } from 'zod'
import type { Wish } from '@/lib/accounts/claims/claimable'
import { oneOf } from '@/lib/core/choices'
import { OUTCOMES, TOKEN_KINDS } from '@/lib/policy/claims'
import { pasted, serviceField, unwrap } from '@/lib/policy/fields'
import { readRepository } from '@/lib/protocols/repository'
import { derived, measured } from '../labels'
import { proofSchema } from './party-schemas'

const text = z.string()
const outcome = z.enum(OUTCOMES)

/** `site` is this site's origin, so that the address of a service's page names the service. */
export function claimForm(site: string): z.ZodType<Wish> {
  return z.strictObject({
    kind: oneOf(TOKEN_KINDS),
    service: serviceField(site).optional(),
    repository: pasted(
      (given) => readRepository(unwrap(given)),
      'a GitHub repository, such as github.com/owner/name',
    ).optional(),
  })
}

const placeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dns'), name: text, value: text }),
  z.object({ kind: z.literal('file'), url: text, body: text }),
])

export const claimSchema = proofSchema.extend({
  token: derived(text.nullable(), "What to publish. Only the claim's own account sees it."),
  places: derived(z.array(placeSchema), 'Where to publish it. Any one will do.'),
})

export const openedClaimSchema = claimSchema.extend({
  accountKey: derived(text.nullable(), 'What signs a new account in again. It is given only this once.'),
})

export const checkedClaimSchema = claimSchema.extend({
  check: z.object({
    outcome: measured(outcome, 'What this check came to. unknown is our own fault, and changes nothing.'),
    finding: measured(text, 'The same in words.'),
    places: measured(
      z.array(
        z.object({
          place: derived(text, 'A DNS name or a URL.'),
          outcome: measured(outcome, 'gone is an answer without the token, and unreachable is no answer.'),
          finding: measured(text, 'What was found there.'),
        }),
      ),
      'Each place that was looked at.',
    ),
  }),
})
