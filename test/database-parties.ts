// Agents and reporters that deal with a test bureau through its handlers, as outsiders do.
import { postEnrolment, postWithdrawal } from '@/lib/api/bureau/enrolments'
import { postEvidence } from '@/lib/api/bureau/evidence'
import type { Handler } from '@/lib/api/bureau/route'
import { route } from '@/lib/api/respond'
import { DAY_MS } from '@/lib/core/time'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { documentFor } from '@/lib/protocols/reputation/key-documents'
import { normalKey, type Signer } from '@/lib/protocols/reputation/keys'
import { batchText, enrolmentText, requestText, withdrawalText } from '@/lib/protocols/reputation/messages'
import { listReporter } from '@/lib/reputation/reporters'
import { signerNamed, type TestBureau } from './database-bureau'
import { CAPABILITY, SUBJECT } from './statements'

/** An agent, by its host, or a reporter, by its origin. */
export interface Party extends Signer {
  id: string
}

let made = 0

/** Gives the status and the parsed body: `data` on success, `code` and `detail` on a refusal. */
export async function post(bureau: TestBureau, handle: Handler<never>, body: unknown, params = {}) {
  const request = new Request(`${bureau.config.publicUrl}/api`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
  const response = await route(handle)(bureau, request, params as never)
  return { ...(await response.json()), status: response.status }
}

/** Brings a host to life with a key that it vouches for. What it served before, it still serves. */
export function publishKey(bureau: TestBureau, host: string, signer = signerNamed(host)): Party {
  const { path, json } = documentFor(host, normalKey(signer.key) ?? '')
  const before = bureau.world.sites[host]
  bureau.world.sites[host] = (asked) => (asked.url.pathname === path ? { json } : before?.(asked))
  return { id: host, key: signer.key, sign: (text) => signer.sign(text) }
}

/** The body of a subject's act. Each is signed a little later than the last, though the clock stands still. */
export async function signedAct(bureau: TestBureau, agent: Party, textOf: typeof enrolmentText, more = {}) {
  const signed_at = new Date(bureau.now().getTime() + made++).toISOString()
  const act = { subject: agent.id, key: agent.key, signed_at, ...more }
  return { ...act, signature: await agent.sign(textOf(bureau.config.publicUrl, act)) }
}

/** Enrols, amends or rejoins. */
export async function declare(bureau: TestBureau, agent: Party, declared = {}) {
  const body = await signedAct(bureau, agent, enrolmentText, { capabilities: [CAPABILITY], ...declared })
  return post(bureau, postEnrolment, body)
}

export async function withdraw(bureau: TestBureau, agent: Party) {
  return post(bureau, postWithdrawal, await signedAct(bureau, agent, withdrawalText))
}

export async function enrolledAgent(bureau: TestBureau, host = SUBJECT, declared = {}): Promise<Party> {
  const agent = publishKey(bureau, host)
  const { status, detail } = await declare(bureau, agent, declared)
  if (status !== 201) throw new Error(`${host} could not enrol: ${detail}`)
  return agent
}

export async function listedReporter(bureau: TestBureau, id = 'https://gateway.test'): Promise<Party> {
  const reporter = { id, ...signerNamed(id) }
  await listReporter(bureau.db, reporter, bureau.now())
  return reporter
}

export async function signedBatch(bureau: TestBureau, reporter: Party, items: unknown[], more = {}) {
  const signed_at = bureau.now().toISOString()
  const batch = { reporter: reporter.id, bureau: bureau.config.publicUrl, signed_at, items, ...more }
  return { batch, key: reporter.key, signature: await reporter.sign(batchText(batch)) }
}

export async function postBatch(bureau: TestBureau, reporter: Party, items: unknown[]) {
  return post(bureau, postEvidence, await signedBatch(bureau, reporter, items))
}

const daysAgo = (bureau, age) => new Date(bureau.now().getTime() - age * DAY_MS).toISOString()

/** A batch's item. Unless told otherwise, it is a good call by a caller of its own that has just ended. */
export function callItem(
  bureau: TestBureau,
  {
    subject = SUBJECT,
    id = `call-${made++}`,
    caller = `caller-${made++}.test`,
    outcome = 'OK',
    age = 0,
    ...more
  } = {},
) {
  const detail = {
    interaction_id: id,
    capability: CAPABILITY,
    ...(caller && { caller }),
    started_at: daysAgo(bureau, age),
    ended_at: daysAgo(bureau, age),
    transport: 'OK',
    derived_outcome: outcome,
  }
  return { action: 'fact', subject, detail: { ...detail, ...more } }
}

export function engagementItem(
  bureau: TestBureau,
  { subject = SUBJECT, caller = `caller-${made++}.test`, event = 'completed', age = 0, ...more } = {},
) {
  const detail = {
    engagement_id: `engagement-${made++}`,
    offering_id: CAPABILITY,
    arrangement: 'deliverables',
    event,
    caller,
    started_at: daysAgo(bureau, age),
    ended_at: daysAgo(bureau, age),
  }
  return { action: 'engagement', subject, detail: { ...detail, ...more } }
}

export function probeItem(bureau: TestBureau, { subject = SUBJECT, result = 'PASS', age = 0, ...more } = {}) {
  const detail = {
    interaction_id: `probe-${made++}`,
    capability: CAPABILITY,
    result,
    program: 'canary',
    library_version: '1',
    ended_at: daysAgo(bureau, age),
  }
  return { action: 'probed', subject, detail: { ...detail, ...more } }
}

/** A request that the sender signed for the recipient, whose gate stopped it. */
export async function stopItem(
  bureau: TestBureau,
  sender: Party,
  recipient: string,
  { id = `stop-${made++}`, ...more } = {},
) {
  const at = bureau.now().toISOString()
  const request = { interaction_id: id, recipient, envelope_digest: textDigest(id), sent_at: at }
  const detail = {
    ...request,
    class: 'scope',
    stage: 'admission',
    ground: 'Out of scope',
    decided_by: 'rule',
    solicited: false,
    sender_key: sender.key,
    sender_signature: await sender.sign(requestText({ ...request, sender: sender.id })),
    at,
  }
  return { action: 'stopped', subject: sender.id, detail: { ...detail, ...more } }
}
