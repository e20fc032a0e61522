import { z } from 'zod'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { type CheckAnswer, DECISIONS } from '@/lib/policy/check/answer'
import { MATCHES } from '@/lib/policy/check/match'
import { caseSummarySchema } from '../cases/schemas'
import { declared, derived, measured } from '../labels'
import { replySchema } from '../replies/schemas'
import { serviceSummary } from '../schemas'
import { alternative } from '../search/schemas'

const text = z.string()
const time = z.iso.datetime()

function optionOf(
  label: typeof measured,
): z.ZodType<NonNullable<CheckAnswer['quote']>, NonNullable<CheckAnswer['quote']>> {
  return z.object({
    scheme: label(text, 'Under upto, the amount is a ceiling.'),
    network: label(text, 'CAIP-2, where the name is known.'),
    asset: label(text, 'The token.'),
    payTo: label(text, 'The recipient. An EVM address is in lower case.'),
    amount: label(text, 'Atomic units.'),
    usd: derived(text.nullable(), 'Exact dollars, for USDC on a main network only.'),
  })
}

export const checkSchema = z.object({
  decision: derived(
    z.enum(DECISIONS),
    'The gravest effect among the reasons: deny, then unknown, then caution.',
  ),
  reasons: derived(
    z.array(
      z.object({
        code: derived(text, 'Its rule in the methodology. Codes are stable, and more may be added.'),
        effect: derived(
          z.enum(DECISIONS),
          'The decision that it would give alone. One that allows is a note.',
        ),
        text: derived(text, 'What was found, in words.'),
      }),
    ),
    'Every rule that applies, the gravest first.',
  ),
  url: declared(text, 'The URL that was checked, without its user info, query and fragment.'),
  quote: declared(optionOf(declared).nullable(), 'The quote as it was read. Null if none was given.'),
  evidence: z.object({
    asOf: measured(time.nullable(), 'The latest run. Null before the first.'),
    observedAt: measured(
      time.nullable(),
      'The run in which the endpoint last confirmed. Null if it never has.',
    ),
    ageSeconds: derived(z.int().nullable(), 'The time since then.'),
  }),
  service: derived(serviceSummary.nullable(), 'Null for one that the latest run did not rate.'),
  endpoint: derived(
    z
      .object({
        id: derived(z.int(), 'Its id in this instance.'),
        url: declared(text, 'As listed.'),
        protocol: declared(z.enum(PROTOCOLS), 'The protocol that it is listed as.'),
        match: derived(
          z.enum(MATCHES),
          'exact; path, if the query, a final slash or the scheme differs; or template, if the path fills its placeholders.',
        ),
        reason: measured(text.nullable(), 'Why its latest probe ended as it did.'),
        uptime: z.object({
          confirmed: measured(z.int(), 'Counted runs in the window that confirmed.'),
          counted: measured(z.int(), 'Counted runs in the window: the sample size.'),
        }),
      })
      .nullable(),
    'The endpoint that was judged. Null if none fits the URL.',
  ),
  terms: measured(
    z.array(optionOf(measured)).nullable(),
    'What the endpoint last quoted live. Null if it never has.',
  ),
  replies: measured(z.array(replySchema), "Answers to what the reasons rest on, the owner's first."),
  cases: measured(z.array(caseSummarySchema), 'The cases on the same that wait for a ruling.'),
  alternatives: derived(
    z.array(alternative),
    'Up to three other services, each with an endpoint that passes this check under your policy.',
  ),
}) satisfies z.ZodType<CheckAnswer>

export type Check = z.input<typeof checkSchema>
