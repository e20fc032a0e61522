// Ledger statements with every member filled in, for tests of what reads them.
import { DAY_MS } from '@/lib/core/time'
import { textDigest } from '@/lib/protocols/reputation/canonical'

export const NOW = new Date('2026-03-01T12:00:00Z')
export const SUBJECT = 'agent.acme.test'
export const CAPABILITY = 'translate'

const daysAgo = (days) => new Date(NOW.getTime() - days * DAY_MS).toISOString()
const signed = { submission: 'test', key: 'key', signed_at: NOW.toISOString() }
let made = 0

export function enrolled({ subject = SUBJECT, action = 'enrolled', ...more } = {}) {
  const declared = { capabilities: [CAPABILITY], promises: [], competitors: [] }
  return {
    action,
    subject,
    capability: null,
    detail: { ...signed, key_source: 'test', ...declared, ...more },
  }
}

export function withdrew({ subject = SUBJECT, effectiveInDays = 30 } = {}) {
  const detail = { ...signed, effective_at: daysAgo(-effectiveInDays) }
  return { action: 'withdrew', subject, capability: null, detail }
}

export function fact({
  subject = SUBJECT,
  capability = CAPABILITY,
  id = `call-${made++}`,
  caller = id,
  outcome = 'OK',
  age = 0,
  ...more
} = {}) {
  const detail = {
    submission: 'test',
    source: 'call',
    interaction_id: id,
    reporter: 'https://gateway.test',
    caller_anchor_hash: textDigest(caller),
    started_at: daysAgo(age),
    ended_at: daysAgo(age),
    transport: 'OK',
    derived_outcome: outcome,
  }
  return { action: 'fact', subject, capability, detail: { ...detail, ...more } }
}

export function attested({ subject, capability, detail: of }, outcome, { reason, ...more } = {}) {
  const detail = {
    submission: 'test',
    interaction_id: of.interaction_id,
    evaluator_anchor_hash: of.caller_anchor_hash,
    form: 'fdbk-attest-v1',
    outcome,
    ended_at: of.ended_at,
    signed_at: NOW.toISOString(),
    ...(reason && { reason }),
  }
  return { action: reason ? 'excluded' : 'attested', subject, capability, detail: { ...detail, ...more } }
}

export function probed({
  subject = SUBJECT,
  id = `probe-${made++}`,
  result = 'PASS',
  age = 0,
  ...more
} = {}) {
  const detail = {
    submission: 'test',
    interaction_id: id,
    reporter: 'https://canary.test',
    result,
    program: 'canary',
    library_version: '1',
    ended_at: daysAgo(age),
  }
  return { action: 'probed', subject, capability: CAPABILITY, detail: { ...detail, ...more } }
}

export function stopped({ subject = SUBJECT, id = `stop-${made++}`, recipient = id, age = 0, ...more } = {}) {
  const detail = {
    submission: 'test',
    interaction_id: id,
    reporter: 'https://gateway.test',
    class: 'scope',
    stage: 'admission',
    ground_digest: textDigest('Out of scope'),
    decided_by: 'rule',
    sender_anchor_hash: textDigest(subject),
    recipient_anchor_hash: textDigest(recipient),
    solicited: false,
    envelope_digest: textDigest(id),
    sent_at: daysAgo(age),
    sender_signature: 'signature',
    at: daysAgo(age),
  }
  return { action: 'stopped', subject, capability: null, detail: { ...detail, ...more } }
}

export function corrected(entry, { subject = SUBJECT } = {}) {
  return { action: 'corrected', subject, capability: null, detail: { entry, reason: 'duplicate' } }
}
