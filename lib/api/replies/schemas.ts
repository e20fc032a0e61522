import { z } from 'zod'
import { PROOF_STATES } from '@/lib/policy/proofs'
import { noticeSchema, partySchema } from '../accounts/party-schemas'
import { declared, derived, measured } from '../labels'

const text = z.string()

const replyVersion = z.object({
  version: measured(z.int(), 'From 1.'),
  at: measured(z.iso.datetime(), 'When it was posted.'),
  answers: derived(text, 'What it answered, as that stood.'),
  party: partySchema.pick({ role: true, proof: true }),
  proofState: measured(z.enum(PROOF_STATES), "The present state of the party's proof."),
  text: declared(text.nullable(), 'Null once a reviewer has hidden it.'),
})

export const replySchema = z.object({
  id: derived(z.int(), 'Its id in this instance.'),
  subject: derived(text, 'The service or repository that it speaks for.'),
  target: derived(text, 'What it answers.'),
  ...replyVersion.shape,
  notice: measured(noticeSchema.nullable(), 'What stands in place of hidden text.'),
})

export const replyHistorySchema = replySchema.extend({
  earlier: measured(z.array(replyVersion), 'Its earlier versions, newest first.'),
})
