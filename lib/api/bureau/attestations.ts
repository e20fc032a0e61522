import { z } from 'zod'
import { Refusal } from '@/lib/core/errors'
import { pasted } from '@/lib/policy/fields'
import { attestationForm } from '@/lib/protocols/reputation/attestation-forms'
import { subject } from '@/lib/protocols/reputation/fields'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { readForm } from '@/lib/protocols/reputation/read-form'
import { reviewForm } from '@/lib/protocols/reputation/sow-reviews'
import { readInput } from '@/lib/queries/input'
import { attest } from '@/lib/reputation/attestations/attest'
import { listPayments } from '@/lib/reputation/attestations/paid'
import { payerOf } from '@/lib/reputation/attestations/payers'
import { attestByReview } from '@/lib/reputation/attestations/review'
import { derived, onchain } from '../labels'
import { queryOf, shortList } from '../paging'
import { readJsonBody } from '../requests'
import { recorded } from './receipt'
import type { Handler } from './route'

const obstacle = z.object({
  code: derived(z.string(), 'The code that an attestation would be refused with'),
  detail: derived(z.string(), 'The same in words'),
})

export const attestablePayment = z.object({
  interactionId: derived(z.string(), 'What an attestation gives as its interaction_id'),
  network: onchain(z.string(), 'CAIP-2'),
  transaction: onchain(z.string(), 'Its hash or signature'),
  paidAt: onchain(z.string(), "Its block's time"),
  amount: onchain(z.string(), 'In millionths of a USDC'),
  obstacle: derived(obstacle.nullable(), 'Why it cannot witness an attestation'),
  praiseObstacle: derived(obstacle.nullable(), 'Why it can witness only criticism'),
})

export const paymentsQuery = z.object({ payer: pasted(payerOf, 'an address on Base or Solana') })

export const postAttestation: Handler = async (bureau, request) => {
  const form = readForm(attestationForm, await readJsonBody(request, LIMITS.bodyBytes))
  return recorded(await attest(bureau, form))
}

export const postReview: Handler = async (bureau, request) => {
  const form = readForm(reviewForm, await readJsonBody(request, LIMITS.bodyBytes))
  return recorded(await attestByReview(bureau, form))
}

export const getPayments: Handler<{ id: string }> = async (bureau, request, { id }) => {
  if (!subject.safeParse(id).success) throw new Refusal(404, 'not_found', 'No service has this id.')
  const { payer } = readInput(paymentsQuery, queryOf(request))
  return shortList(attestablePayment, await listPayments(bureau, id, payer), request)
}
