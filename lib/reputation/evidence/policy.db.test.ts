import { describe, expect, it } from 'vitest'
import { addDays } from '@/lib/core/time'
import { Prisma } from '@/lib/db/client'
import { selectEntries } from '@/lib/ledger/read'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { openBureau } from '@/test/database-bureau'
import {
  callItem,
  declare,
  engagementItem,
  enrolledAgent,
  listedReporter,
  postBatch,
  probeItem,
  publishKey,
  stopItem,
  withdraw,
} from '@/test/database-parties'
import { corrected, SUBJECT } from '@/test/statements'

const bureau = await openBureau()
const reporter = await listedReporter(bureau)
const promises = ['mesh-verifiable', 'probe-verifiable', 'attested-only'].map((kind) => ({
  id: kind,
  class: kind,
  text: kind,
}))
const agent = await enrolledAgent(bureau, SUBJECT, {
  promises: [...promises, { ...promises[0], id: 'dropped' }],
})
await declare(bureau, agent, { promises, competitors: ['rival.test'] })
bureau.wait({ days: 1 })

const call = (more) => callItem(bureau, more)
const calls = (count, more) => Array.from({ length: count }, () => call(more))
const broken = (...ids) => ids.map((promise_id) => ({ promise_id, held: false }))

async function record(items, by = reporter) {
  const { data, detail } = await postBatch(bureau, by, items)
  expect(detail).toBeUndefined()
  return selectEntries(bureau.db, Prisma.sql`seq >= ${data.entries[0].seq}`)
}

/** Each entry's outcome, or why it has none. */
async function outcomes(items, by = reporter) {
  return (await record(items, by)).map(({ detail }) => detail.excluded ?? detail.derived_outcome)
}

describe('a call', () => {
  it('is recorded in UTC and whole milliseconds, with no name of its caller', async () => {
    const times = { started_at: '2026-03-02T09:00:00+02:00', ended_at: '2026-03-02T07:00:01.23456Z' }
    const [{ detail }] = await record([call({ id: 'one', parent_id: null, latency_ms: 1234.56, ...times })])
    expect(detail).toEqual({
      submission: expect.any(String),
      source: 'call',
      interaction_id: 'one',
      reporter: reporter.id,
      caller_anchor_hash: expect.stringMatching(/^sha256:[\da-f]{64}$/),
      started_at: '2026-03-02T07:00:00.000Z',
      ended_at: '2026-03-02T07:00:01.234Z',
      transport: 'OK',
      latency_ms: 1235,
      derived_outcome: 'OK',
    })
  })

  it('that got no answer is UNREACHABLE', async () => {
    const items = ['UNREACHABLE', 'TIMEOUT', 'MALFORMED', 'OK'].map((transport) =>
      call({ transport, outcome: null }),
    )
    expect(await outcomes(items)).toEqual(['UNREACHABLE', 'UNREACHABLE', null, null])
  })

  it('is held only to the promises that the agent makes for calls', async () => {
    const entries = await record([
      call({ promise_checks: [{ promise_id: 'mesh-verifiable', held: true }, ...broken('mesh-verifiable')] }),
      call({ promise_checks: broken('probe-verifiable', 'attested-only', 'dropped', 'unknown') }),
      call({ promise_checks: broken('mesh-verifiable'), outcome: 'DECLINED' }),
    ])
    expect(entries.map(({ detail }) => [detail.derived_outcome, detail.promise_checks])).toEqual([
      ['CONTRACT', broken('mesh-verifiable')],
      ['OK', undefined],
      ['DECLINED', broken('mesh-verifiable')],
    ])
  })

  it("cannot pass as a named caller's by carrying that caller's hash", async () => {
    const [named] = await record([call({ caller: 'named.test' })])
    const { caller_anchor_hash } = named.detail
    const [copied] = await record([call({ caller: null, caller_anchor_hash })])
    expect(copied.detail.caller_anchor_hash).not.toBe(caller_anchor_hash)
  })
})

describe('exclusions', () => {
  it('keep out calls to oneself, whatever their outcome', async () => {
    await declare(bureau, publishKey(bureau, 'alias.test', agent))
    const items = [
      call({ caller: 'www.acme.test' }),
      call({ caller: 'alias.test' }),
      call({ caller: SUBJECT, outcome: null }),
    ]
    const entries = await record(items)
    expect(
      entries.map(({ detail }) => [detail.excluded, detail.derived_outcome, detail.excluded_outcome]),
    ).toEqual([
      ['self_dealing', null, 'OK'],
      ['self_dealing', null, 'OK'],
      ['self_dealing', null, undefined],
    ])
  })

  it("keep out what the agent's own gateway says of it", async () => {
    const own = await listedReporter(bureau, 'https://gateway.acme.test:8443')
    const items = [call(), call({ outcome: null }), call({ caller: SUBJECT })]
    expect(await outcomes(items, own)).toEqual(['self_reported', 'self_reported', 'self_dealing'])
  })

  it('keep out a competitor that was declared before the call began', async () => {
    const rival = { caller: 'api.rival.test' }
    const items = [call(rival), call({ ...rival, outcome: 'DECLINED' }), call({ ...rival, age: 2 })]
    expect(await outcomes(items)).toEqual(['competitor', 'competitor', 'OK'])
  })

  it('keep out outcomes of an agent that has not enrolled, or whose cooling-off is over', async () => {
    const subject = 'leaver.test'
    expect(await outcomes([call({ subject }), call({ subject, outcome: 'DECLINED' })])).toEqual([
      'not_enrolled',
      'not_enrolled',
    ])
    await withdraw(bureau, await enrolledAgent(bureau, subject))
    expect(await outcomes([call({ subject })])).toEqual(['OK'])
    bureau.wait({ days: 30 })
    expect(await outcomes([call({ subject })])).toEqual(['not_enrolled'])
  })
})

describe("an anchor's ceiling", () => {
  const FULL = Array(5).fill('OK')

  it('stops a flood within a batch and across them, from any of its hosts', async () => {
    const flood = Array.from({ length: 7 }, (_, n) => call({ caller: `host-${n}.flood.test` }))
    expect(await outcomes(flood)).toEqual([...FULL, 'ceiling', 'ceiling'])
    const caller = 'flood.test'
    const more = [
      call({ caller, age: 29 }),
      call({ caller, outcome: 'DECLINED' }),
      call({ caller, capability: 'other' }),
      call(),
    ]
    expect(await outcomes(more)).toEqual(['ceiling', 'DECLINED', 'OK', 'OK'])
    bureau.wait({ days: 30 })
    expect(await outcomes([call({ caller }), call({ caller, age: -0.001 })])).toEqual(['ceiling', 'OK'])
  })

  it("is shared by a reporter's unnamed callers, and not by those that it tells apart", async () => {
    const items = [
      ...calls(6, { caller: null }),
      call({ caller: null, caller_anchor_hash: textDigest('one') }),
    ]
    expect(await outcomes(items)).toEqual([...FULL, 'ceiling', 'OK'])
  })

  it('is not used up by declines, duplicates or what a correction has voided', async () => {
    const caller = 'steady.test'
    const first = calls(3, { caller })
    const [{ seq }] = await record([...first, ...calls(5, { caller, outcome: 'DECLINED' })])
    await bureau.write(corrected(seq))
    expect(await outcomes([...first, ...calls(4, { caller })])).toEqual(['OK', 'OK', 'OK', 'ceiling'])
  })

  it('counts an interaction once, however many facts it has', async () => {
    const caller = 'client.test'
    const task = (task_id, event) => engagementItem(bureau, { caller, task_id, event })
    const items = [call({ caller, id: 'task' }), task('task', 'completed'), ...calls(4, { caller })]
    expect(await outcomes(items)).toEqual([...FULL, 'OK'])
    expect(await outcomes([task('task', 'artifact_missing'), task('next', 'failed')])).toEqual([
      'FAILED_SILENT',
      'ceiling',
    ])
  })

  it('holds against batches that arrive together', async () => {
    const batches = [1, 2, 3].map(() => postBatch(bureau, reporter, calls(3, { caller: 'racer.test' })))
    const entries = (await Promise.all(batches)).flatMap(({ data }) => data.entries)
    expect(entries.filter(({ excluded }) => excluded === null)).toHaveLength(5)
  })
})

describe('an engagement event', () => {
  const EVENTS = [
    'completed',
    'completed_after_problem',
    'failed',
    'declined',
    'refused_unstated',
    'cap_reached',
  ]
  const items = (arrangement) => EVENTS.map((event) => engagementItem(bureau, { event, arrangement }))

  it('has the outcome that the standard gives it', async () => {
    expect(await outcomes(items('deliverables'))).toEqual([
      'OK',
      'OK_CORRECTED',
      'FAILED',
      'DECLINED',
      'REFUSED_UNSTATED',
      null,
    ])
  })

  it('does not rate work on time and materials', async () => {
    expect(await outcomes(items('time_and_materials'))).toEqual([
      null,
      null,
      null,
      'DECLINED',
      'REFUSED_UNSTATED',
      null,
    ])
  })

  it('is about its task, or else the engagement, under its offering', async () => {
    const ids = { engagement_id: 'sow-1', offering_id: 'audit' }
    const entries = await record([
      engagementItem(bureau, { ...ids, task_id: 'task-1' }),
      engagementItem(bureau, ids),
    ])
    expect(
      entries.map(({ capability, detail }) => [capability, detail.interaction_id, detail.engagement.id]),
    ).toEqual([
      ['audit', 'task-1', 'sow-1'],
      ['audit', 'sow-1', 'sow-1'],
    ])
  })
})

describe('a probe', () => {
  it('fails when it finds a promise broken that probes may check', async () => {
    const items = ['probe-verifiable', 'mesh-verifiable'].map((id) =>
      probeItem(bureau, { promise_checks: broken(id) }),
    )
    expect((await record(items)).map(({ detail }) => detail.result)).toEqual(['FAIL', 'PASS'])
  })

  it("is refused for an agent that is not enrolled, and from the agent's own anchor", async () => {
    const own = await listedReporter(bureau, 'https://canary.acme.test')
    const answer = await postBatch(bureau, own, [
      probeItem(bureau),
      probeItem(bureau, { subject: 'stranger.test' }),
    ])
    expect(answer).toMatchObject({
      status: 403,
      items: [{ code: 'self_reported' }, { code: 'not_enrolled' }],
    })
  })
})

describe('a stop', () => {
  const sender = publishKey(bureau, 'sender.test')
  const stop = (more, from = sender) => stopItem(bureau, from, SUBJECT, more)
  const hold = (resolution, more, from) =>
    stop({ class: 'screening', decided_by: 'person', resolution, ...more }, from)

  it("is the sender's entry, and names neither the recipient nor the ground", async () => {
    const [entry] = await record([await stop({ ground: 'Not an offering' })])
    expect(entry).toMatchObject({
      action: 'stopped',
      subject: sender.id,
      detail: { ground_digest: textDigest('Not an offering') },
    })
    expect(JSON.stringify(entry)).not.toMatch(/acme|offering/)
  })

  it('cannot be reported by another recipient than the one that the request was signed for', async () => {
    const answer = await postBatch(bureau, reporter, [await stop({ recipient: 'framer.test' })])
    expect(answer).toMatchObject({ status: 401, items: [{ index: 0, code: 'bad_signature' }] })
  })

  it('is refused as an item when its sender cannot be vouched for, or it does not add up', async () => {
    const tomorrow = addDays(bureau.now(), 1.01).toISOString()
    const answer = await postBatch(bureau, reporter, [
      await stop(),
      await stop({}, { ...sender, id: 'down.test' }),
      await stop({}, { ...sender, id: SUBJECT }),
      await stop({ class: 'screening' }),
      await stop({ at: tomorrow }),
      await stop({ resolution: 'released' }),
      await hold('released', { ground: ' ' }),
    ])
    expect(answer.status).toBe(403)
    expect(answer.items.map(({ index, code }) => [index, code])).toEqual([
      [1, 'host_unreachable'],
      [2, 'unbound_key'],
      [3, 'invalid_input'],
      [4, 'contradictory'],
      [5, 'contradictory'],
      [6, 'contradictory'],
    ])
  })

  it('gets a new entry when a hold is resolved, and is not reopened by old news', async () => {
    const resolutions = async (items) => (await record(items)).map(({ detail }) => detail.resolution)
    const held = (id, resolution) => hold(resolution, { id })
    expect(
      await resolutions([
        await held('a', 'open'),
        await held('b', 'blocked'),
        await held('c', 'blocked'),
        await held('c', 'open'),
      ]),
    ).toEqual(['open', 'blocked', 'blocked'])
    expect(await resolutions([await held('a', 'released'), await held('b', 'open')])).toEqual(['released'])
  })

  it('with no ground is a refusal by the recipient', async () => {
    expect(await record([await stop({ ground: '' })])).toMatchObject([
      { action: 'fact', subject: SUBJECT, capability: null, detail: { derived_outcome: 'REFUSED_UNSTATED' } },
    ])
  })

  it.each([
    ['the same batch', (stops, refusals) => record([...refusals, ...stops])],
    ['an earlier batch', (stops, refusals) => record(stops).then(() => record(refusals))],
  ])("in %s corroborates a refusal of its sender's request", async (when, send) => {
    const [gated, held, asked] = ['gated', 'held', 'asked'].map((name) =>
      publishKey(bureau, `${name}-${when.length}.test`),
    )
    const stops = [
      await stop({}, gated),
      await hold('released', { id: 'held' }, held),
      await stop({ solicited: true }, asked),
    ]
    const refusals = [
      { caller: gated.id },
      { caller: held.id, id: 'held' },
      { screener_flagged: true },
      { caller: held.id },
      { caller: asked.id },
    ].map((more) => call({ outcome: 'REFUSED', ...more }))
    const marks = (await send(stops, refusals)).slice(0, 5).map(({ detail }) => detail.corroborated)
    expect(marks).toEqual([true, true, true, false, false])
  })

  it('corroborates nothing once it is voided or old', async () => {
    const [voided, old] = ['voided.test', 'old.test'].map((host) => publishKey(bureau, host))
    await record([await stop({}, old)])
    bureau.wait({ days: 90 })
    const [{ seq }] = await record([await stop({}, voided)])
    await bureau.write(corrected(seq, { subject: voided.id }))
    const entries = await record([voided, old].map(({ id }) => call({ outcome: 'REFUSED', caller: id })))
    expect(entries.map(({ detail }) => detail.corroborated)).toEqual([false, false])
  })
})
