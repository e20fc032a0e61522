import { z } from 'zod'
import { oneOf } from '@/lib/core/choices'
import { EVM_ADDRESS } from '@/lib/core/networks'
import type { Place } from '@/lib/policy/claims'

// The site and the sandbox's own hosts both read requests with these.

const MAX_MESSAGE_BYTES = 4096
const MAX_ADDRESS_LENGTH = 500
const MAX_CONTENT_LENGTH = 255
const MAX_URL_LENGTH = 2048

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
  kind: oneOf(WALLET_KINDS),
  holder: text(MAX_ADDRESS_LENGTH),
  message: z
    .string({ error: 'must be text' })
    .regex(new RegExp(`^0x(?:[\\da-f]{2}){0,${MAX_MESSAGE_BYTES}}$`, 'i'), {
      error: `must be up to ${MAX_MESSAGE_BYTES} bytes, in hex after 0x`,
    }),
})

export const typedSigningSchema = z.strictObject({
  kind: z.enum(['evm', 'smart'], { error: 'must be evm or smart' }),
  holder: text(MAX_ADDRESS_LENGTH),
  /** JSON, as `eth_signTypedData_v4` takes it. */
  typedData: text(MAX_MESSAGE_BYTES),
})

export const drawingSchema = z.strictObject({
  address: z.string({ error: 'must be text' }).regex(EVM_ADDRESS, { error: 'must be an EVM address' }),
})

const AMOUNT_ERROR = 'must be millionths of a USDC, in up to 12 digits and above 0'

export const solanaPaymentSchema = z.strictObject({
  url: text(MAX_URL_LENGTH),
  /** In place of the amount that the URL asks for. */
  amount: z
    .string({ error: AMOUNT_ERROR })
    .regex(/^[1-9]\d{0,11}$/, { error: AMOUNT_ERROR })
    .optional(),
})

export interface SolanaReceipt {
  signature: string
  payer: string
  /** In millionths of a USDC. */
  amount: string
}

export const pushSchema = z.strictObject({
  repository: text(MAX_ADDRESS_LENGTH),
  isChanged: z.boolean({ error: 'must be true or false' }),
})

/** One of the sandbox's repositories of skills, as it stands. */
export interface SampleRepository {
  /** `github.com/owner/name`. */
  repository: string
  /** What an audit of it shows. */
  character: string
  /** The message of the commit that a visitor can push. */
  change: string
  isChanged: boolean
  commit: string
}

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
