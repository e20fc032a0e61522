import { z } from 'zod'
import { PAGE_SIZE } from '@/lib/core/table'
import { PROTOCOLS, VERDICTS } from '@/lib/core/verdicts'
import { ROLE_IDS } from '@/lib/policy/proofs'
import { PROMISE_CLASSES } from '@/lib/protocols/reputation/outcomes'
import { declared, derived, measured } from '../labels'

const text = z.string()
const time = z.iso.datetime()

const route = {
  endpointId: derived(z.int(), "The endpoint's id in this instance."),
  url: declared(text, 'Its address.'),
  protocol: declared(z.enum(PROTOCOLS), 'The protocol that it is listed as.'),
}

export const profileSchema = z.object({
  displayName: declared(text.nullable(), 'What its owner calls it. It does not replace the rated name.'),
  description: declared(text.nullable(), "Its owner's description."),
  website: declared(text.nullable(), 'An http or https URL.'),
  documentation: declared(text.nullable(), 'An http or https URL.'),
  contact: declared(text.nullable(), 'An http, https or mailto URL.'),
  updatedAt: measured(time, 'When it last changed.'),
})

export const retirementSchema = z.object({
  ...route,
  note: declared(text, "Its owner's note, which may be empty."),
  retiredAt: measured(time, 'When it was retired.'),
})

export const testWalletSchema = z.object({
  address: declared(text, 'An EVM or Solana address whose payments are not credited to the service.'),
  declaredAt: measured(time, 'When it was declared.'),
})

const retestResult = z.object({
  ...route,
  verdict: measured(z.enum(VERDICTS), 'As a nightly probe would have it.'),
  reason: measured(text, 'Why it ended so.'),
  detail: measured(text, 'What else is known of that.'),
  status: measured(z.int().nullable(), 'The HTTP status that decided it.'),
  latencyMs: measured(z.int().nullable(), 'Until the headers of that answer.'),
  warnings: measured(z.array(text), 'Lesser defects.'),
})

export const retestSchema = z.object({
  id: derived(z.int(), 'Its id in this instance.'),
  at: measured(time, 'When it was asked for.'),
  askedBy: derived(z.enum(ROLE_IDS), 'The role of whoever asked.'),
  isCounted: derived(z.literal(false), 'No re-test enters uptime or a rating.'),
  results: measured(z.array(retestResult), 'One for each endpoint that was probed.'),
})

const promise = z.object({
  id: declared(text, 'Its id.'),
  class: declared(z.enum(PROMISE_CLASSES), 'How it is checked.'),
  text: declared(text.nullable(), 'Its words, or null if they have been removed from the ledger.'),
})

const declaration = z.object({
  capabilities: declared(z.array(text), 'What it does.'),
  promises: declared(z.array(promise), 'What it promises.'),
  competitors: declared(z.array(text), 'Anchors.'),
})

export const namedKeySchema = z.object({
  key: declared(text, 'Ed25519 in base64, or an EVM address in lower case.'),
  keySource: derived(text, "What an enrolment by this key records: the owner's proof."),
  namedAt: measured(time, "By the bureau's clock."),
  declaration: declared(
    declaration.nullable(),
    "The service's latest, which an amendment must state in full.",
  ),
})

export const declaredSchema = z.object({
  profile: declared(
    profileSchema.nullable(),
    'Worth 0 points, and shown while the proof that wrote it stands.',
  ),
  retiredRoutes: declared(z.array(retirementSchema), `The latest ${PAGE_SIZE} that are in force.`),
  retiredRouteCount: declared(z.int(), 'All that are in force.'),
  testWallets: declared(z.array(testWalletSchema), "Its owner's own payers."),
  latestRetest: measured(retestSchema.nullable(), 'The last that finished. It is not counted.'),
})
