import { z } from 'zod'
import type { Session } from '@/lib/accounts/sessions'
import { declared, derived, measured } from '../labels'
import { proofSchema } from './party-schemas'

const text = z.string()
const field = derived(text, 'As in the message.')

export const challengeSchema = z.object({
  nonce: derived(text, 'Send it back with the signature. It works once.'),
  message: derived(text, 'What to sign, byte for byte.'),
  expiresAt: derived(z.iso.datetime(), 'When the nonce stops working.'),
  signInInput: derived(
    z
      .object({
        ...{ domain: field, address: field, statement: field, uri: field, version: field },
        ...{ chainId: field, nonce: field, issuedAt: field, expirationTime: field },
      })
      .nullable(),
    "For a Solana wallet, the input of solana:signIn that gives the message's bytes.",
  ),
})

export const heldWalletSchema = z.object({
  network: measured(text, 'CAIP-2, or eip155 for a key that holds on every EVM chain.'),
  address: measured(text, 'An EVM address is in lower case.'),
})

export const accountSchema = z.object({
  id: derived(text, 'Only its holder is shown this.'),
  wallets: measured(z.array(heldWalletSchema), 'Those that sign it in, oldest first.'),
  reviewerName: declared(text.nullable(), 'Null unless the operator has named it a reviewer.'),
})

export const sessionSchema = z.object({
  token: derived(text, 'A secret. A program sends it as Authorization: Bearer.'),
  expiresAt: derived(z.iso.datetime(), 'When it ends.'),
})

export function presentSession({ token, expiresAt }: Session): z.input<typeof sessionSchema> {
  return { token, expiresAt: expiresAt.toISOString() }
}

export const walletClaimSchema = z.object({
  proof: proofSchema,
  session: derived(
    sessionSchema.nullable(),
    "Null if the caller was already signed in to the wallet's account.",
  ),
  switchedAccount: derived(
    z.boolean(),
    "The caller was signed in to another account, and is now in the wallet's.",
  ),
})
