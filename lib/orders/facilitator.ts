// The SDK's own client calls `fetch`, and Assay's requests all go through one door.
import type { PaymentPayload, PaymentRequirements } from '@x402/core/types'
import { Refusal } from '@/lib/core/errors'
import { dig, parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import type { Bureau } from '@/lib/reputation/bureau'
import { Declined, type Signed } from './x402'

const MAX_REPLY_BYTES = 64 * 1024
const TIMEOUTS_PER_CALL = 3

/** Null when it does not answer. It is not told the order's address, which is a secret and which some would list. */
async function ask(
  { config, http }: Bureau,
  action: 'verify' | 'settle',
  { payload }: Signed,
  requirements: PaymentRequirements,
): Promise<unknown> {
  const url = new URL(`${config.facilitatorUrl}/${action}`)
  const paymentPayload: PaymentPayload = { x402Version: 2, accepted: requirements, payload }
  try {
    const reply = await http.send({
      url,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ x402Version: 2, paymentPayload, paymentRequirements: requirements }),
      timeoutMs: config.timeoutMs * TIMEOUTS_PER_CALL,
      trustedOrigin: url.origin,
    })
    return parseJson(await reply.text(MAX_REPLY_BYTES))
  } catch (error) {
    if (error instanceof Halt) return null
    throw error
  }
}

/** Returns only if the facilitator expects the payment to go through. */
export async function verify(
  bureau: Bureau,
  signed: Signed,
  requirements: PaymentRequirements,
): Promise<void> {
  const answer = await ask(bureau, 'verify', signed, requirements)
  const isValid = dig(answer, 'isValid')
  if (isValid === true) return
  if (isValid !== false) {
    const why =
      'The service that settles payments on Base did not answer. Nothing was charged: try again in a moment.'
    throw new Refusal(503, 'facilitator_unavailable', why, { retryAfter: 5 })
  }
  const reason = cleanText(dig(answer, 'invalidReason'), 100) || 'no reason given'
  throw /insufficient_(funds|balance)/.test(reason)
    ? new Declined('insufficient_funds', `${signed.payer} holds too little USDC on Base.`)
    : new Declined('payment_declined', `The payment was declined (${reason}).`)
}

/** Whether the facilitator says that it has settled. Neither answer is proof. */
export async function settle(
  bureau: Bureau,
  signed: Signed,
  requirements: PaymentRequirements,
): Promise<boolean> {
  return dig(await ask(bureau, 'settle', signed, requirements), 'success') === true
}
