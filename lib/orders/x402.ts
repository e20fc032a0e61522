// x402 version 2's `exact` scheme on Base: what we ask for, and what a client answers with.
import { decodePaymentSignatureHeader } from '@x402/core/http'
import { PaymentPayloadV2Schema } from '@x402/core/schemas'
import type { PaymentRequirements } from '@x402/core/types'
import { getAddress } from 'viem'
import { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import { BASE, EVM_ADDRESS, normalAddress, USDC } from '@/lib/core/networks'
import { MINUTE_MS } from '@/lib/core/time'

/** Time enough to read and confirm on a hardware wallet. */
const SIGNING_SECONDS = 300
/** It allows for a clock that is fast, and bounds how long an order can wait on one authorization. */
const LONGEST_VALIDITY_MINUTES = 30

export function requirementsFor(treasury: string, amount: bigint): PaymentRequirements {
  return {
    scheme: 'exact',
    network: BASE,
    asset: getAddress(USDC[BASE]),
    amount: String(amount),
    payTo: getAddress(treasury),
    maxTimeoutSeconds: SIGNING_SECONDS,
    // USDC's EIP-712 domain. On Base's test network the name is another.
    extra: { name: 'USD Coin', version: '2' },
  }
}

const address = z.string().regex(EVM_ADDRESS)
const uint256 = z.string().regex(/^\d{1,78}$/)
const signedSchema = z.object({
  signature: z.string().regex(/^0x([\da-f]{2})+$/i),
  authorization: z.object({
    from: address,
    to: address,
    value: uint256,
    validAfter: uint256,
    validBefore: uint256,
    nonce: z.string().regex(/^0x[\da-f]{64}$/i),
  }),
})

/** A signed EIP-3009 authorization. `payer` and `nonce` are in their one spelling. */
export interface Signed {
  payer: string
  nonce: string
  payload: z.infer<typeof signedSchema>
}

/** A payment that was not taken, and that a better one could replace. It is answered with a 402. */
export class Declined extends Error {
  override name = 'Declined'

  constructor(
    readonly code: string,
    cause: string,
  ) {
    super(`${cause} Nothing was charged.`)
  }
}

function decode(header: string): unknown {
  try {
    return decodePaymentSignatureHeader(header)
  } catch {
    return null
  }
}

export function readSigned(header: string): Signed {
  const { data: payment } = PaymentPayloadV2Schema.safeParse(decode(header))
  const { data: payload } = signedSchema.safeParse(payment?.payload)
  if (!payload || payment?.accepted.scheme !== 'exact' || payment.accepted.network !== BASE) {
    const expected = `an x402 version 2 payment in base64: scheme exact, network ${BASE}, with an EIP-3009 authorization`
    throw new Refusal(400, 'invalid_payment', `PAYMENT-SIGNATURE must be ${expected}.`)
  }
  const { from, nonce } = payload.authorization
  return { payer: normalAddress(from), nonce: nonce.toLowerCase(), payload }
}

export function endOf({ payload }: Signed): number {
  return Number(payload.authorization.validBefore) * 1000
}

/** Declines what no facilitator need be asked about. The amount is checked when the order is held. */
export function requireUsable(signed: Signed, treasury: string | null, now: Date): void {
  if (normalAddress(signed.payload.authorization.to) !== treasury)
    throw new Declined('wrong_recipient', "The authorization does not pay this order's treasury.")
  const leftMs = endOf(signed) - now.getTime()
  if (leftMs <= 0)
    throw new Declined(
      'authorization_expired',
      "The authorization has expired. Check your device's clock, and sign again.",
    )
  if (leftMs > LONGEST_VALIDITY_MINUTES * MINUTE_MS) {
    const cause = `An authorization may last ${LONGEST_VALIDITY_MINUTES} minutes at most. Check your device's clock.`
    throw new Declined('authorization_too_long', cause)
  }
}
