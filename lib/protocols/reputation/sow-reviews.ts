// An Agent SoW client's review of the work, as its runtimes sign and send it.
import { base32nopad, base64 } from '@scure/base'
import { z } from 'zod'
import { oneOf } from '../../core/choices'
import { taggedText } from './canonical'
import { freeText, signature, subject, tag, time } from './fields'
import { normalKey } from './keys'
import type { AttestedOutcome } from './outcomes'

const USER_NKEY = /^U[A-D][A-Z2-7]{54}$/

/** Agent SoW writes an Ed25519 key as an nkey: base32 of a byte for its kind, the key, and two check bytes. */
export function agentKey(text: string): string | null {
  return USER_NKEY.test(text) ? base64.encode(base32nopad.decode(text).subarray(1, 33)) : normalKey(text)
}

const party = z
  .string({ error: 'must be text' })
  .refine((text) => agentKey(text) !== null, { error: 'must be a public key, as an nkey or in base64' })

const review = z
  .strictObject({
    client: party,
    seller: z.union([party, subject], { error: 'must be a public key or a service id' }),
    offering: tag,
    verdict: oneOf(['accepted', 'rejected']),
    at: time,
    reason: freeText.optional(),
    /** Without one, it judges the engagement as a whole. */
    task_id: tag.optional(),
    sig: signature,
  })
  .refine(({ verdict, reason }) => verdict === 'accepted' || Boolean(reason?.trim()), {
    path: ['reason'],
    error: 'must say why the work is rejected',
  })

/** A review names its parties by key, so their service ids come beside it. */
export const reviewForm = z.strictObject({ subject, evaluator: subject, review })

export type Review = z.infer<typeof review>
export type ReviewForm = z.infer<typeof reviewForm>

export function reviewText({ sig: _, ...signed }: Omit<Review, 'sig'> & { sig?: string }): string {
  return taggedText('agent-sow-review-v1', signed)
}

export function reviewOutcome({ verdict }: Review, isTimeAndMaterials: boolean): AttestedOutcome {
  if (isTimeAndMaterials) return verdict === 'accepted' ? 'VALUE_OK' : 'VALUE_POOR'
  return verdict === 'accepted' ? 'OK' : 'FAILED_SILENT'
}
