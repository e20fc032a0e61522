import { base32nopad, base64 } from '@scure/base'
import { beforeAll, describe, expect, it } from 'vitest'
import { postAttestation, postReview } from '@/lib/api/bureau/attestations'
import { DAY_MS } from '@/lib/core/time'
import { loadPseudonyms } from '@/lib/ledger/pseudonyms'
import { readTexts } from '@/lib/ledger/texts'
import { canonicalJson, textDigest } from '@/lib/protocols/reputation/canonical'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { landing, signedAttestation } from '@/test/database-attestations'
import { openBureau, signerNamed, type TestBureau } from '@/test/database-bureau'
import {
  callItem,
  declare,
  engagementItem,
  enrolledAgent,
  listedReporter,
  type Party,
  post,
  postBatch,
  probeItem,
  publishKey,
  stopItem,
  withdraw,
} from '@/test/database-parties'
import { CAPABILITY, corrected } from '@/test/statements'
import { loadEvaluators } from '../evaluators'

let bureau: TestBureau
let reporter: Party
let made = 0

beforeAll(async () => {
  bureau = await openBureau()
  reporter = await listedReporter(bureau)
})

const newAgent = (declared = {}) => enrolledAgent(bureau, `agent-${made++}.test`, declared)
const newCaller = () => publishKey(bureau, `buyer-${made++}.test`)
const entriesOf = (agent, action) =>
  bureau.db.ledgerEntry.findMany({ where: { subject: agent.id, action }, orderBy: { seq: 'asc' } })

async function report(...items) {
  const reply = await postBatch(bureau, reporter, items)
  expect(reply.status).toBe(201)
  return reply.data.entries
}

/** Has a call reported, and gives what an attestation of it names. */
async function call(caller, agent, more = {}) {
  const id = `job-${made++}`
  await report(callItem(bureau, { subject: agent.id, caller: caller.id, id, ...more }))
  return { interaction_id: id, subject: agent.id, evaluator: caller.id }
}

async function engage(caller, agent, more = {}) {
  const id = `sow-${made++}`
  await report(engagementItem(bureau, { subject: agent.id, caller: caller.id, engagement_id: id, ...more }))
  return { interaction_id: id, subject: agent.id, evaluator: caller.id }
}

const send = (body) => post(bureau, postAttestation, body)
const attest = async (caller, of, outcome = 'OK', more = {}) =>
  landing(await send(await signedAttestation(bureau, caller, { ...of, outcome, ...more })))
const rate = async (caller, agent, outcome = 'OK') => attest(caller, await call(caller, agent), outcome)

describe('an attestation of a reported call', () => {
  it('is scored, and its entry names neither the caller nor its note', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const of = await call(caller, agent, { age: 3 })
    expect(await attest(caller, of, 'FAILED_SILENT', { note: 'Invented a clause' })).toBe('attested')
    const [[fact], [{ detail }]] = [await entriesOf(agent, 'fact'), await entriesOf(agent, 'attested')]
    expect(detail).toMatchObject({
      interaction_id: of.interaction_id,
      evaluator_anchor_hash: fact.detail.caller_anchor_hash,
      ended_at: fact.detail.ended_at,
      form: 'fdbk-attest-v1',
      outcome: 'FAILED_SILENT',
      note_digest: textDigest('Invented a clause'),
    })
    for (const secret of [caller.id, caller.key, 'Invented'])
      expect(JSON.stringify(detail)).not.toContain(secret)
    expect([...(await readTexts(bureau.db, [detail.note_digest])).values()]).toEqual(['Invented a clause'])
  })

  it('is refused when forged, stale, oversized or replayed, and that leaves no entry', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const of = await call(caller, agent)
    const body = await signedAttestation(bureau, caller, of)
    const signed_at = new Date(bureau.now() - DAY_MS).toISOString()
    expect(landing(await send({ ...body, outcome: 'FAILED' }))).toBe('401 bad_signature')
    expect(await attest(signerNamed('impostor'), of)).toBe('403 unbound_key')
    expect(await attest(caller, of, 'OK', { signed_at })).toBe('422 stale_signature')
    expect(landing(await send({ ...body, note: 'x'.repeat(LIMITS.bodyBytes) }))).toBe('413 too_large')
    expect(landing(await send({ ...body, amount: '5' }))).toBe('422 unsigned_amount')
    expect(landing(await send({ ...body, evaluator: undefined }))).toBe('422 invalid_input')
    expect(landing(await send({ ...body, outcome: 'NDA_BREACH' }))).toBe('422 invalid_input')
    expect(await entriesOf(agent, 'attested')).toEqual([])

    const replies = await Promise.all([send(body), send(body)])
    expect(replies.map(landing).sort()).toEqual(['409 replayed', 'attested'])
    expect(await entriesOf(agent, 'attested')).toHaveLength(1)
    expect(await entriesOf(agent, 'excluded')).toEqual([])
  })

  it('is refused when unwitnessed, late or of another capability, and that is recorded', async () => {
    const [agent, caller, bystander] = [await newAgent(), newCaller(), newCaller()]
    const of = await call(caller, agent, { age: 29 })
    expect(await attest(caller, { ...of, interaction_id: 'slander' })).toBe('422 unwitnessed')
    expect(await attest(bystander, { ...of, evaluator: bystander.id })).toBe('422 unwitnessed')
    expect(await attest(caller, of, 'OK', { capability: 'slander' })).toBe('422 wrong_capability')
    bureau.wait({ days: 2 })
    expect(await attest(caller, of)).toBe('422 late')
    const rejections = await entriesOf(agent, 'excluded')
    expect(rejections.map(({ detail }) => detail.reason)).toEqual([
      'unwitnessed',
      'unwitnessed',
      'wrong_capability',
      'late',
    ])
    expect(JSON.stringify(rejections.map(({ capability, detail }) => [capability, detail]))).not.toContain(
      'slander',
    )
    expect(await entriesOf(agent, 'attested')).toEqual([])
  })

  it('records a rejection once for each evaluator and reason, and few a day', async () => {
    const agent = await newAgent()
    const pester = (caller) =>
      attest(caller, { interaction_id: 'none', subject: agent.id, evaluator: caller.id })
    const callers = Array.from({ length: LIMITS.rejectionsPerDay + 2 }, newCaller)
    for (const caller of [callers[0], callers[0]]) await pester(caller)
    expect(await entriesOf(agent, 'excluded')).toHaveLength(1)
    for (const caller of callers) expect(await pester(caller)).toBe('422 unwitnessed')
    expect(await entriesOf(agent, 'excluded')).toHaveLength(LIMITS.rejectionsPerDay)
  })

  it('cannot come from a sender that was refused, declined or stopped', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    for (const outcome of ['REFUSED', 'DECLINED', 'UNAVAILABLE'])
      expect(await attest(caller, await call(caller, agent, { outcome }), 'FAILED')).toBe('422 no_work')
    const of = await call(caller, agent)
    await engage(caller, agent, { task_id: of.interaction_id, event: 'declined' })
    expect(await attest(caller, of, 'FAILED')).toBe('422 no_work')
    await report(await stopItem(bureau, caller, agent.id, { id: 'halted' }))
    expect(await attest(caller, { ...of, interaction_id: 'halted' }, 'FAILED')).toBe('422 unwitnessed')
  })

  it("is not headed off by the agent's own gateway saying that it declined", async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const of = await call(caller, agent)
    const declined = { subject: agent.id, caller: caller.id, task_id: of.interaction_id, event: 'declined' }
    const own = await listedReporter(bureau, `https://gateway.${agent.id}`)
    expect((await postBatch(bureau, own, [engagementItem(bureau, declined)])).status).toBe(201)
    expect(await attest(caller, of, 'FAILED_SILENT')).toBe('attested')
  })

  it('needs a fact that no correction has voided', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const of = await call(caller, agent)
    const [{ seq }] = await entriesOf(agent, 'fact')
    await bureau.write(corrected(Number(seq), { subject: agent.id }))
    expect(await attest(caller, of)).toBe('422 unwitnessed')
  })

  it('is taken while an agent cools off, and of no other that is not enrolled', async () => {
    const [agent, stranger, caller] = [await newAgent(), newCaller(), newCaller()]
    expect(await rate(caller, stranger)).toBe('422 not_enrolled')
    await withdraw(bureau, agent)
    expect(await rate(caller, agent)).toBe('attested')
    bureau.wait({ days: 31 })
    expect(await rate(caller, agent)).toBe('422 not_enrolled')
    expect([await entriesOf(stranger, 'excluded'), await entriesOf(agent, 'excluded')]).toEqual([[], []])
  })

  it('is a value judgment for time and materials, and only for that', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const hours = await engage(caller, agent, { arrangement: 'time_and_materials', event: 'cap_reached' })
    expect(await attest(caller, await engage(caller, agent), 'VALUE_OK')).toBe('422 wrong_kind')
    expect(await attest(caller, hours, 'OK')).toBe('422 wrong_kind')
    expect(await attest(caller, hours, 'VALUE_POOR', { note: ' ' })).toBe('422 note_required')
    expect(await attest(caller, hours, 'VALUE_POOR', { note: 'Slow', amount: '40', currency: 'USD' })).toBe(
      'attested',
    )
    const [{ detail }] = await entriesOf(agent, 'attested')
    expect(detail).toMatchObject({ form: 'fdbk-value-v1', amount: '40', currency: 'USD', units: null })
  })

  it('is amended only by a later signature, and only so often', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const of = await call(caller, agent)
    const older = await signedAttestation(bureau, caller, { ...of, outcome: 'CONTRACT' })
    for (let nth = 0; nth <= LIMITS.amendments; nth++) expect(await attest(caller, of)).toBe('attested')
    expect(landing(await send(older))).toBe('409 superseded')
    expect(await attest(caller, of)).toBe('409 too_many_amendments')
  })
})

describe('exclusions', () => {
  it("leave out the agent's own anchor, and its own key on another domain", async () => {
    const agent = await newAgent()
    expect(await rate(publishKey(bureau, `tools.${agent.id}`), agent)).toBe('excluded self_dealing')
    expect(await rate(publishKey(bureau, 'front.test', agent), agent)).toBe('excluded self_dealing')
  })

  it('leave out a competitor only if it was declared before the call', async () => {
    const [agent, rival] = [await newAgent(), newCaller()]
    const before = await call(rival, agent)
    bureau.wait({ ms: 1000 })
    await declare(bureau, agent, { competitors: [rival.id] })
    bureau.wait({ ms: 1000 })
    expect(await attest(rival, before, 'FAILED')).toBe('attested')
    expect(await rate(rival, agent, 'FAILED')).toBe('excluded competitor')
  })

  it('break a ring of praise of up to four anchors', async () => {
    const closing = []
    for (const size of [2, 4, 5]) {
      const ring = []
      while (ring.length < size) ring.push(await newAgent())
      for (let at = 1; at < size; at++) expect(await rate(ring[at - 1], ring[at])).toBe('attested')
      closing.push(await rate(ring.at(-1), ring[0]))
    }
    expect(closing).toEqual(['excluded loop', 'excluded loop', 'attested'])
  })

  it('let no agent silence a critic by praising it first, and no ring close by amendment', async () => {
    const [agent, critic] = [await newAgent(), await newAgent()]
    const flattery = await call(agent, critic)
    await attest(agent, flattery)
    const of = await call(critic, agent)
    expect(await rate(critic, agent, 'OK_CORRECTED')).toBe('attested')
    expect(await attest(critic, of, 'FAILED_SILENT')).toBe('attested')
    expect(await attest(critic, of, 'OK')).toBe('excluded loop')
    expect(await attest(agent, flattery, 'FAILED')).toBe('attested')
    expect(await attest(critic, of, 'OK')).toBe('attested')
  })

  it('hold an anchor to its ceiling, which amendments neither meet nor use', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const first = await call(caller, agent)
    for (const outcome of ['FAILED', 'CONTRACT']) await attest(caller, first, outcome)
    for (let nth = 1; nth < 5; nth++) expect(await rate(caller, agent)).toBe('attested')
    const sixth = await call(caller, agent)
    expect(await attest(caller, sixth)).toBe('excluded ceiling')
    expect(await attest(caller, sixth, 'FAILED')).toBe('excluded ceiling')
    expect(await rate(publishKey(bureau, `other.${caller.id}`), agent)).toBe('excluded ceiling')
    expect(await attest(caller, first, 'OK')).toBe('attested')
    expect(
      await attest(caller, await call(caller, agent, { capability: 'proofread' }), 'OK', {
        capability: 'proofread',
      }),
    ).toBe('attested')

    const { seq } = (await entriesOf(agent, 'attested'))[2]
    await bureau.write(corrected(Number(seq), { subject: agent.id }))
    expect(await attest(caller, sixth)).toBe('attested')
    bureau.wait({ days: 30 })
    expect(await rate(caller, agent)).toBe('attested')
  })
})

describe('an Agent SoW review', () => {
  const nkeyOf = ({ key }) => base32nopad.encode(Uint8Array.of(20 << 3, ...base64.decode(key), 0, 0))

  async function written(caller, agent, more = {}) {
    bureau.wait({ ms: 1 })
    const said = { offering: CAPABILITY, verdict: 'accepted', at: bureau.now().toISOString() }
    const review = { client: nkeyOf(caller), seller: nkeyOf(agent), ...said, ...more }
    const sig = await caller.sign(`agent-sow-review-v1\n${canonicalJson(review)}`)
    return { subject: agent.id, evaluator: caller.id, review: { ...review, sig } }
  }
  const file = async (body) => landing(await post(bureau, postReview, await body))
  const rejected = { verdict: 'rejected', reason: 'Half of it is missing' }

  it('becomes the attestation that its verdict and the arrangement call for', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    await engage(caller, agent, { task_id: 'task' })
    const hours = await engage(caller, agent, { arrangement: 'time_and_materials', event: 'metered' })
    for (const more of [{ task_id: 'task' }, { task_id: 'task', ...rejected }, {}, rejected])
      expect(await file(written(caller, agent, more))).toBe('attested')
    expect(
      (await entriesOf(agent, 'attested')).map(({ detail }) => [detail.interaction_id, detail.outcome]),
    ).toEqual([
      ['task', 'OK'],
      ['task', 'FAILED_SILENT'],
      [hours.interaction_id, 'VALUE_OK'],
      [hours.interaction_id, 'VALUE_POOR'],
    ])
  })

  it("must be the client's, and bind to an engagement with this seller", async () => {
    const [agent, other, caller] = [await newAgent(), await newAgent(), newCaller()]
    for (const seller of [agent, other]) await engage(caller, seller)
    const body = await written(caller, agent)
    const { interaction_id } = await call(caller, agent)
    expect(await file({ ...body, review: { ...body.review, ...rejected } })).toBe('401 bad_signature')
    expect(await file({ ...body, subject: other.id })).toBe('422 wrong_seller')
    expect(await file(written(caller, agent, { verdict: 'rejected' }))).toBe('422 invalid_input')
    expect(await file(written(newCaller(), agent))).toBe('422 unwitnessed')
    expect(await file(written(caller, agent, { task_id: interaction_id }))).toBe('422 unwitnessed')
    expect(await entriesOf(agent, 'attested')).toEqual([])
  })

  it('may be days old, but not older than the work or the window, and lands once', async () => {
    const [agent, caller] = [await newAgent(), newCaller()]
    const early = await written(caller, agent, { task_id: 'task' })
    bureau.wait({ days: 1 })
    await engage(caller, agent, { task_id: 'task' })
    const body = await written(caller, agent, { task_id: 'task' })
    bureau.wait({ days: 5 })
    const dated = (at) => file(written(caller, agent, { task_id: 'task', at }))
    expect([await file(early), await file(body), await file(body)]).toEqual([
      '422 unwitnessed',
      'attested',
      '409 replayed',
    ])
    expect(await dated('9999-01-01T00:00:00Z')).toBe('422 stale_signature')
    expect(await dated('0000-01-01T00:00:00Z')).toBe('422 late')
  })
})

it('profiles evaluators by their last verdicts, the busiest first', async () => {
  const [agent, caller] = [await newAgent(), newCaller()]
  const calls = [
    await call(caller, agent),
    await call(caller, agent),
    await call(caller, agent, { outcome: null }),
  ]
  const probe = ({ interaction_id }, result) =>
    probeItem(bureau, { subject: agent.id, interaction_id, result })
  await report(probe(calls[0], 'PASS'), probe(calls[1], 'PASS'))
  for (const of of calls) await attest(caller, of)
  await attest(caller, calls[1], 'FAILED_SILENT')

  const profiles = await loadEvaluators(bureau.db, 1000)
  const hash = (await loadPseudonyms(bureau.db)).anchor(caller.id)
  expect(profiles).toContainEqual({
    hash,
    volume: 3,
    outcomes: { OK: 2, FAILED_SILENT: 1 },
    derived: { compared: 2, disagreed: 1 },
    probes: { compared: 2, agreed: 1 },
  })
  expect(profiles).toEqual(profiles.toSorted((one, other) => other.volume - one.volume))
  expect(await loadEvaluators(bureau.db, 1)).toEqual(profiles.slice(0, 1))
})
