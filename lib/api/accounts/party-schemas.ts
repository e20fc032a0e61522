import { z } from 'zod'
import { type Party, PROOF_KINDS, PROOF_METHODS, PROOF_STATES, ROLE_IDS } from '@/lib/policy/proofs'
import { declared, derived, measured } from '../labels'

const text = z.string()
const time = z.iso.datetime().nullable()

export const proofSchema = z.object({
  id: derived(z.int(), 'Its id in this instance.'),
  subject: derived(text, 'A service id, or a repository as github.com/owner/name.'),
  kind: measured(z.enum(PROOF_KINDS), 'What was proven.'),
  role: derived(z.enum(ROLE_IDS), 'What that makes its holder.'),
  holds: measured(text, 'An address, a host, a URL prefix or a repository.'),
  network: measured(
    text.nullable(),
    "A wallet's, in CAIP-2, or eip155 for a key that holds on every EVM chain.",
  ),
  state: measured(z.enum(PROOF_STATES), 'Only a verified proof gives powers.'),
  method: measured(z.enum(PROOF_METHODS).nullable(), 'How it last held.'),
  source: measured(text.nullable(), 'Where it last held.'),
  finding: measured(text, 'What the last check found.'),
  message: measured(text.nullable(), 'What a wallet signed.'),
  signature: measured(text.nullable(), "The wallet's signature."),
  verifiedAt: measured(time, 'When it last became verified.'),
  checkedAt: measured(time, 'When it was last checked.'),
  endedAt: measured(time, 'When it lapsed or was withdrawn.'),
})

export const partySchema = z.object({
  role: derived(z.enum([...ROLE_IDS, 'buyer', 'reviewer', 'assay']), 'In what capacity it spoke.'),
  proof: measured(proofSchema.nullable(), "An owner's, a wallet holder's or an author's, as it stood."),
  network: measured(text.nullable(), "A buyer's."),
  address: measured(text.nullable(), "A buyer's."),
  name: declared(text.nullable(), "A reviewer's, as the operator gave it."),
})

export function presentParty(party: Party): z.input<typeof partySchema> {
  return { proof: null, network: null, address: null, name: null, ...party }
}

export const noticeSchema = z.object({
  reviewer: declared(text, 'Who hid it.'),
  reason: declared(text, 'Why.'),
  at: measured(z.iso.datetime(), 'When.'),
})
