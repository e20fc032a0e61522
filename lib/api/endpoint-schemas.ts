import { z } from 'zod'
import { LISTING_SOURCE_IDS } from '@/lib/core/sources'
import { PROTOCOLS, VERDICTS } from '@/lib/core/verdicts'
import { SIGNATURE_STATES } from '@/lib/protocols/observation'
import { declared, derived, measured } from './labels'
import { asOf, category, counts, latencyMs, outcome, reason, recent, serviceId } from './rating-fields'
import { proceedingsSchema } from './replies/proceedings-schemas'

const text = z.string()
const count = z.int()
const time = z.iso.datetime()

const protocol = declared(z.enum(PROTOCOLS), 'The protocol that it is listed as.')
const verdictFields = {
  verdict: measured(z.enum(VERDICTS), 'How the probe ended.'),
  reason,
  detail: measured(text, 'More on the reason.'),
  status: measured(count.nullable(), 'The HTTP status of the deciding request.'),
  latencyMs,
  warnings: measured(z.array(text), 'Defects that change no verdict.'),
}

function paymentOptions(label: typeof measured, description: string): z.ZodArray<z.ZodObject> {
  const option = z.object({
    scheme: label(text, 'Under upto, the amount is a ceiling.'),
    network: label(text, 'CAIP-2.'),
    asset: label(text, 'The token.'),
    payTo: label(text, 'The recipient.'),
    amount: label(text, 'Atomic units.'),
    usd: derived(text.nullable(), 'Exact dollars, for USDC on a main network only.'),
  })
  return label(z.array(option), description)
}

const capabilities = z.array(
  z.object({ name: measured(text, 'As served.'), description: declared(text, 'As served, shortened.') }),
)

const observation = {
  mcp: measured(
    z
      .object({
        protocolVersion: measured(text, 'The revision agreed.'),
        transport: measured(text, 'streamable-http or sse.'),
        serverName: declared(text.nullable(), 'What the server calls itself.'),
        toolCount: measured(count.nullable(), 'Null when the list could not be read.'),
        toolListComplete: measured(z.boolean(), 'Whether the list was read to its end.'),
        tools: measured(capabilities, 'The tools served.'),
        toolsHash: measured(text.optional(), 'The content hash of the whole list, by which it is audited.'),
      })
      .nullable(),
    'What an MCP server showed.',
  ),
  a2a: measured(
    z
      .object({
        protocolVersion: declared(text.nullable(), 'As the card states it.'),
        cardUrl: measured(text, 'Where the card was served.'),
        endpoint: declared(text, "The agent's address on the card."),
        signature: measured(z.enum(SIGNATURE_STATES), "The card's signature."),
        signedByDomain: measured(z.boolean(), "Whether the service's own domain serves the key."),
        skillCount: measured(count, 'The skills on the card.'),
        skills: measured(capabilities, 'The skills on the card.'),
      })
      .nullable(),
    'What an A2A agent showed.',
  ),
  x402: measured(
    z
      .object({
        x402Version: measured(count, '1 or 2.'),
        method: measured(text, 'The method that drew the quote.'),
        options: paymentOptions(measured, 'The live terms.'),
        listedOptions: paymentOptions(declared, 'The listed terms.'),
        priceDrift: derived(z.boolean().nullable(), 'Null with nothing to compare.'),
        payToChanged: derived(z.boolean().nullable(), 'Null with nothing to compare.'),
      })
      .nullable(),
    'What a paid route quoted.',
  ),
}

export const endpoint = z.object({
  id: derived(count, 'Its id in this instance.'),
  url: declared(text, 'As listed.'),
  protocol,
  isListed: measured(z.boolean(), 'Whether a source still lists it.'),
  retiredAt: declared(time.nullable(), 'Since when its owner has retired it.'),
  verdict: measured(z.enum(VERDICTS).nullable(), 'Of its latest probe.'),
  reason: measured(text.nullable(), 'Of its latest probe.'),
  uptime: z.object({ ...counts, recent }),
  category,
  categoryInherited: derived(z.boolean(), 'Whether the category came from its siblings.'),
  observedAt: measured(time.nullable(), 'The run that mcp, a2a or x402 comes from.'),
  ...observation,
  listings: measured(
    z.array(
      z.object({
        id: derived(count, 'Its id in this instance.'),
        source: measured(z.enum(LISTING_SOURCE_IDS), 'Where we found it.'),
        name: declared(text, 'Its name there.'),
        description: declared(text, 'Its description there.'),
        verified: derived(z.boolean(), 'Whether that source checked it.'),
        isStruck: derived(z.boolean(), 'Whether a ruling says that it does not speak of this service.'),
        proceedings: proceedingsSchema,
      }),
    ),
    'Its listings.',
  ),
})

export const probe = z.object({
  asOf,
  probedAt: measured(time, 'By the wall clock.'),
  ...verdictFields,
  outcome,
  excerpt: measured(text, 'The start of the answer.'),
  curl: derived(text, 'A shell line that repeats the deciding request.'),
  ...observation,
  proceedings: proceedingsSchema,
})

export const submissionReceipt = z.object({
  url: declared(text, 'The address as we will probe it.'),
  protocol,
  service: serviceId,
  wasListed: measured(z.boolean(), 'Whether the index had it already.'),
  trial: z.object(verdictFields),
})

export type SubmissionReceipt = z.infer<typeof submissionReceipt>
