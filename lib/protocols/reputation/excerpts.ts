// A subject's part of the ledger, from which its reports can be recomputed.
import { z } from 'zod'
import { PROMISE_CLASSES, TRANSPORTS } from './outcomes'

export const EXCERPT_FORMAT = 'assay-excerpt-1'

const seq = z.int().positive()
const time = z.iso.datetime()

const observed = {
  seq,
  capability: z.string().nullable(),
  /** These two are numbered afresh in each excerpt. */
  interaction_id: z.int(),
  caller: z.int().optional(),
  ended_at: time,
  excluded: z.string().optional(),
  promise_checks: z.array(z.object({ promise_id: z.string(), held: z.boolean() })).optional(),
}

/** Shaped as in the standard's score vectors, so that any implementation of the formula can read it. */
const publicEvent = z.discriminatedUnion('action', [
  z.object({
    ...observed,
    action: z.literal('fact'),
    source: z.enum(['call', 'engagement', 'payment', 'nightly']),
    derived_outcome: z.string().nullable(),
    excluded_outcome: z.string().optional(),
    transport: z.enum(TRANSPORTS).optional(),
    latency_ms: z.int().min(0).optional(),
    mark: z.enum(['corroborated', 'input_required']).optional(),
  }),
  z.object({ ...observed, action: z.literal('probed'), result: z.string() }),
  z.object({ ...observed, action: z.literal(['attested', 'excluded']), outcome: z.string() }),
  z.object({
    seq,
    action: z.literal(['enrolled', 'amended']),
    at: time,
    capabilities: z.array(z.string()),
    promises: z.array(z.object({ id: z.string(), class: z.enum(PROMISE_CLASSES), text_digest: z.string() })),
  }),
  z.object({ seq, action: z.literal('withdrew'), at: time, effective_at: time }),
  z.object({ seq, action: z.literal('corrected'), entry: seq }),
])

const heading = {
  format: z.literal(EXCERPT_FORMAT),
  subject: z.string(),
  bureau: z.string(),
  ledger: z.object({ seq: z.int(), entry_hash: z.string() }),
}

/** An entry's detail is checked by its hash, not by its shape. */
const entry = z.object({
  seq,
  at: time,
  action: z.string(),
  subject: z.string(),
  capability: z.string().nullable(),
  detail: z.record(z.string(), z.unknown()),
  prev_hash: z.string(),
  entry_hash: z.string(),
})

export const excerptForm = z.discriminatedUnion('scope', [
  z.object({ ...heading, scope: z.literal('public'), as_of: time.optional(), events: z.array(publicEvent) }),
  z.object({ ...heading, scope: z.literal('full'), entries: z.array(entry) }),
])

export type PublicEvent = z.infer<typeof publicEvent>
export type Excerpt = z.infer<typeof excerptForm>
