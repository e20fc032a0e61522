import { z } from 'zod'
import { sha256Hex } from '@/lib/protocols/reputation/canonical'
import { signature, time } from '@/lib/protocols/reputation/fields'
import { prose, transactionField } from './fields'

export const REVIEWS = { stars: 5, freshMinutes: 10, versions: 10 } as const

const starsError = { error: `must be a whole number from 1 to ${REVIEWS.stars}` }

export const unsignedReview = z.strictObject({
  transaction: transactionField,
  stars: z.int(starsError).min(1, starsError).max(REVIEWS.stars, starsError),
  text: prose(),
  signedAt: time,
})

export const signedReview = unsignedReview.extend({ signature })

export type SignedReview = z.output<typeof signedReview>

/** What the paying wallet signs. Stored with its signature: any change is a new version of this text. */
export function reviewMessage(
  site: string,
  service: string,
  { transaction, stars, text, signedAt }: z.output<typeof unsignedReview>,
): string {
  return [
    'assay-review-v1',
    'I paid this service, and publish this review of it.',
    `Site: ${site}`,
    `Service: ${service}`,
    `Transaction: ${transaction}`,
    `Stars: ${stars}`,
    `Text SHA-256: ${sha256Hex(text)}`,
    `Signed at: ${signedAt}`,
  ].join('\n')
}
