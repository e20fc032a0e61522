import { z } from 'zod'
import { oneOf } from '../../core/choices'
import { freeText, signed, subject, tag } from './fields'
import { ATTESTED_OUTCOMES } from './outcomes'

const decimal = z
  .string({ error: 'must be text' })
  .regex(/^\d{1,30}(?:\.\d{1,18})?$/, { error: 'must be a decimal number, as text' })

export const attestationForm = z.strictObject({
  /** A reporter's id for the interaction, or `x402:NETWORK:TRANSACTION`, which can be longer. */
  interaction_id: z.union([tag, z.string().regex(/^x402:[\w:-]{1,200}$/)], {
    error: 'must be an interaction id',
  }),
  subject,
  capability: tag,
  outcome: oneOf(ATTESTED_OUTCOMES),
  /** The caller's domain, which must vouch for the key. A payer gives none: its wallet is its identity. */
  evaluator: subject.optional(),
  note: freeText.optional(),
  amount: decimal.optional(),
  currency: z
    .string()
    .regex(/^[A-Za-z\d]{1,12}$/, { error: 'must be a code, such as USD' })
    .optional(),
  units: decimal.optional(),
  ...signed,
})

export type AttestationForm = z.infer<typeof attestationForm>

/** A wallet's payment to a service, and whether it can witness an attestation. */
export interface AttestablePayment {
  interactionId: string
  network: string
  transaction: string
  paidAt: string
  /** In atomic units. */
  amount: string
  /** Why it cannot. Null if it can. */
  obstacle: { code: string; detail: string } | null
  /** Why it can witness only criticism, where there is no other obstacle. */
  praiseObstacle: { code: string; detail: string } | null
}
