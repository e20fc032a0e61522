import { z } from 'zod'
import { PURPOSES, type Purpose } from '@/lib/accounts/challenges'
import type { Wallet } from '@/lib/accounts/sessions'
import { Refusal } from '@/lib/core/errors'
import { BASE, networkId, SOLANA } from '@/lib/core/networks'
import { addressField, pasted, serviceField, unwrap } from '@/lib/policy/fields'
import { signature } from '@/lib/protocols/reputation/fields'
import { isWallet } from '@/lib/protocols/reputation/keys'

const EVM_NETWORK = /^eip155:[1-9]\d{0,15}$/

function readNetwork(text: string): string | null {
  const given = unwrap(text)
  if ([SOLANA, 'solana:mainnet'].includes(given)) return SOLANA
  const network = networkId(given.toLowerCase())
  return network === SOLANA || EVM_NETWORK.test(network) ? network : null
}

interface ChallengeForm {
  purpose: Purpose
  address: string
  network?: string
  service?: string
}

/** `site` is this site's origin, so that the address of a service's page names the service. */
export function challengeForm(site: string): z.ZodType<ChallengeForm> {
  const isClaim = ({ purpose }: ChallengeForm): boolean => purpose === 'claim'
  return z
    .strictObject({
      purpose: z.enum(PURPOSES, { error: 'must be sign-in, link or claim' }).default('sign-in'),
      address: addressField,
      network: pasted(
        readNetwork,
        "an EVM chain or Solana's mainnet, such as base or eip155:8453",
      ).optional(),
      service: serviceField(site).optional(),
    })
    .refine((form) => !isClaim(form) || form.service, {
      path: ['service'],
      error: 'must be given for a claim',
    })
    .refine((form) => isClaim(form) || !form.service, { path: ['service'], error: 'is only for a claim' })
}

export function walletIn({ address, network }: ChallengeForm): Wallet {
  const isEvm = isWallet(address)
  if (network === undefined) return { network: isEvm ? BASE : SOLANA, address }
  if (isEvm !== (network === SOLANA)) return { network, address }
  throw new Refusal(422, 'invalid_input', `${address} is not an address on ${network}.`)
}

const NONCE = 'must be the nonce of a challenge'

export const answerForm = z.strictObject({
  nonce: z.string({ error: NONCE }).regex(/^[A-Za-z\d]{8,64}$/, { error: NONCE }),
  signature,
})

export const accountKeyForm = z.strictObject({
  accountKey: pasted((text) => unwrap(text) || null, 'an account key'),
})
