import { isPaymentPayload, isPaymentRequirements } from '@x402/core/schemas'
import type { PaymentPayload, PaymentRequirements } from '@x402/core/types'
import express, { type RequestHandler, Router } from 'express'
import pLimit from 'p-limit'
import { type Clock, IN_THE_PAST } from '../clock'
import { localFacilitator, settlesOn, type Till } from './facilitator'

type Operation = 'verify' | 'settle'

const MALFORMED = 'The body needs an x402 "paymentPayload" and "paymentRequirements".'
/** In words, since many a client shows the reason and drops the message. */
const TOO_EARLY = 'the sandbox is still simulating past nights, so try again when they are over'

function refusal(operation: Operation, reason: string, message: string, network = ''): object {
  return operation === 'verify'
    ? { isValid: false, invalidReason: reason, invalidMessage: message }
    : { success: false, errorReason: reason, errorMessage: message, transaction: '', network }
}

/** The x402 facilitator's HTTP API. */
export function facilitatorApi(clock: Clock, till: Till): Router {
  const facilitator = localFacilitator('public', till)
  // A payment sent twice at once is then refused the second time, and not mined to fail.
  const inTurn = pLimit(1)

  function answer(operation: Operation): RequestHandler {
    return async ({ body }, response) => {
      if (!isPaymentPayload(body?.paymentPayload) || !isPaymentRequirements(body.paymentRequirements)) {
        response.status(400).json(refusal(operation, 'invalid_payload', MALFORMED))
        return
      }
      const [payment, terms]: [PaymentPayload, PaymentRequirements] = [
        body.paymentPayload,
        body.paymentRequirements,
      ]
      const perform = async (): Promise<object> => {
        if (clock.isInThePast) return refusal(operation, TOO_EARLY, IN_THE_PAST, terms.network)
        // The SDK throws at a scheme that it lacks, or a payload that it cannot read.
        return facilitator[operation](payment, terms).catch((error: Error) =>
          refusal(operation, `unexpected_${operation}_error`, error.message, terms.network),
        )
      }
      response.json(await inTurn(perform))
    }
  }

  return Router()
    .get('/supported', async (_request, response) => {
      const supported = await facilitator.getSupported()
      response.json({
        kinds: supported.kinds.filter(({ network }) => settlesOn(network)),
        extensions: [],
        signers: { 'eip155:*': supported.signers['eip155:*'] },
      })
    })
    .post('/verify', express.json(), answer('verify'))
    .post('/settle', express.json(), answer('settle'))
}
