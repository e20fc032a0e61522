import { z } from 'zod'
import type { Place } from '@/lib/policy/claims'

// The site and the sandbox's own hosts both read requests with these.

const MAX_MESSAGE_BYTES = 4096
const MAX_ADDRESS_LENGTH = 500
const MAX_CONTENT_LENGTH = 255

function text(max: number): z.ZodString {
  const error = `must be text of 1 to ${max} characters`
  return z.string({ error }).min(1, { error }).max(max, { error })
}

const WALLET_KINDS = ['evm', 'smart', 'solana'] as const

/** Someone whom the sandbox's wallet can be. */
export interface Persona {
  kind: (typeof WALLET_KINDS)[number]
  /** The name from which the key derives. */
  holder: string
  address: string
  group: string
  label: string
  /** What to try. */
  hint: string
}

export const signingSchema = z.strictObject({
  kind: z.enum(WALLET_KINDS, { error: `must be one of ${WALLET_KINDS.join(', ')}` }),
  holder: text(MAX_ADDRESS_LENGTH),
  message: z
    .string({ error: 'must be text' })
    .regex(new RegExp(`^0x(?:[\\da-f]{2}){0,${MAX_MESSAGE_BYTES}}$`, 'i'), {
      error: `must be up to ${MAX_MESSAGE_BYTES} bytes, in hex after 0x`,
    }),
})

/** Where a host's operator would put a token. */
export const placeSchema: z.ZodType<Place> = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('dns'),
      name: text(MAX_ADDRESS_LENGTH),
      value: text(MAX_CONTENT_LENGTH),
    }),
    z.strictObject({
      kind: z.literal('file'),
      url: text(MAX_ADDRESS_LENGTH),
      body: text(MAX_CONTENT_LENGTH),
    }),
  ],
  { error: 'must be dns or file' },
)
