import { privateKeyToAccount } from 'viem/accounts'
import { describe, expect, it } from 'vitest'
import { postEnrolment, postWithdrawal } from '@/lib/api/bureau/enrolments'
import { addDays } from '@/lib/core/time'
import { readHead } from '@/lib/ledger/read'
import { readTexts } from '@/lib/ledger/texts'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { enrolmentText } from '@/lib/protocols/reputation/messages'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { openBureau, signerNamed } from '@/test/database-bureau'
import { declare, enrolledAgent, post, publishKey, signedAct, withdraw } from '@/test/database-parties'
import { enrolled } from '@/test/statements'
import { loadEnrolments } from './enrolments'

const bureau = await openBureau()
const recordOf = async ({ id }) => (await loadEnrolments(bureau.db, [id], bureau.now()))(id)
const actionsOf = async (agent) => (await recordOf(agent)).entries.map(({ action }) => action)
const enrolment = (agent, more = {}) =>
  signedAct(bureau, agent, enrolmentText, { capabilities: ['a'], ...more })
const FAST = { id: 'fast', class: 'mesh-verifiable', text: 'Answers within a second' }
const names = (prefix, length) => Array.from({ length }, (_, n) => `${prefix}${n}`)

describe('enrolling', () => {
  it('records the declaration, with competitors as anchors and texts as digests', async () => {
    const competitors = ['api.rival.test', 'www.rival.test']
    const agent = await enrolledAgent(bureau, 'first.test', {
      capabilities: ['a', 'b', 'a'],
      promises: [FAST],
      competitors,
    })
    const text_digest = textDigest(FAST.text)
    expect((await recordOf(agent)).entries[0].detail).toEqual({
      submission: expect.any(String),
      key: agent.key,
      key_source: 'http://first.test/.well-known/jwks.json',
      signed_at: expect.any(String),
      capabilities: ['a', 'b'],
      promises: [{ id: 'fast', class: 'mesh-verifiable', text_digest }],
      competitors: ['rival.test'],
    })
    expect([...(await readTexts(bureau.db, [text_digest])).values()]).toEqual([FAST.text])
  })

  it('takes an EVM wallet', async () => {
    const account = privateKeyToAccount(`0x${'11'.repeat(32)}`)
    const agent = publishKey(bureau, 'wallet.test', {
      key: account.address,
      sign: (message) => account.signMessage({ message }),
    })
    expect((await declare(bureau, agent)).status).toBe(201)
    expect((await recordOf(agent)).entries[0].detail.key).toBe(account.address.toLowerCase())
  })

  it('refuses what the agent did not sign for this act and bureau, and fetches nothing for it', async () => {
    const agent = publishKey(bureau, 'forged.test')
    const body = await enrolment(agent)
    const { capabilities: _, ...act } = body
    const answers = [
      await post(bureau, postEnrolment, await enrolment({ ...agent, sign: signerNamed('thief').sign })),
      await post(bureau, postEnrolment, {
        ...body,
        signature: await agent.sign(enrolmentText('https://other.test', body)),
      }),
      await post(bureau, postWithdrawal, act),
    ]
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401])
    expect(bureau.world.askedOf(agent.id)).toEqual([])
  })

  it("refuses a stranger's key, a stale signature and a replay", async () => {
    const agent = publishKey(bureau, 'once.test')
    const [stale, body] = [
      await enrolment(agent, { signed_at: addDays(bureau.now(), -1).toISOString() }),
      await enrolment(agent),
    ]
    expect(await declare(bureau, { id: agent.id, ...signerNamed('thief') })).toMatchObject({
      status: 403,
      code: 'unbound_key',
    })
    expect(await post(bureau, postEnrolment, stale)).toMatchObject({ status: 422, code: 'stale_signature' })
    const { data: receipt } = await post(bureau, postEnrolment, body)
    const replay = await post(bureau, postEnrolment, { ...body, capabilities: ['other'] })
    expect(replay).toMatchObject({ status: 409, code: 'replayed', receipt })
    expect(await actionsOf(agent)).toEqual(['enrolled'])
  })

  it.each([
    [{ capabilities: [] }, 422],
    [{ capabilities: ['a\0'] }, 422],
    [{ promises: [FAST, FAST] }, 422],
    [{ promises: [{ ...FAST, text: '\ud800' }] }, 422],
    [{ signed_at: '0000-01-01T00:00:00+23:59' }, 422],
    [{ padding: 'x'.repeat(LIMITS.bodyBytes) }, 413],
  ])('refuses bad declaration %#', async (declared, status) => {
    const head = await readHead(bureau.db)
    expect((await declare(bureau, publishKey(bureau, 'bad.test'), declared)).status).toBe(status)
    expect(await readHead(bureau.db)).toEqual(head)
  })
})

describe('amending', () => {
  it('must change the declaration or the key', async () => {
    const agent = await enrolledAgent(bureau, 'amend.test', { capabilities: ['a', 'b'] })
    expect(await declare(bureau, agent, { capabilities: ['b', 'a'] })).toMatchObject({
      status: 409,
      code: 'unchanged',
    })
    await declare(bureau, agent, { capabilities: ['b'] })
    bureau.wait({ days: 1 })
    await declare(bureau, publishKey(bureau, agent.id, signerNamed('new key')), { capabilities: ['b'] })
    expect(await actionsOf(agent)).toEqual(['enrolled', 'amended', 'amended'])
    expect((await declare(bureau, agent)).code).toBe('unbound_key')
  })

  it('cannot reword or reclass a promise, even one that was dropped', async () => {
    const agent = await enrolledAgent(bureau, 'promise.test', { promises: [FAST] })
    await declare(bureau, agent)
    for (const change of [{ text: 'Answers at once' }, { class: 'attested-only' }])
      expect((await declare(bureau, agent, { promises: [{ ...FAST, ...change }] })).code).toBe(
        'promise_changed',
      )
    expect((await declare(bureau, agent, { promises: [FAST] })).status).toBe(201)
  })

  it('cannot be undone by an act that was signed earlier', async () => {
    const agent = await enrolledAgent(bureau, 'order.test')
    const heldBack = await enrolment(agent)
    await withdraw(bureau, agent)
    expect(await post(bureau, postEnrolment, heldBack)).toMatchObject({ status: 409, code: 'out_of_order' })
  })
})

it('withdraws after cooling off, and rejoins during it or after', async () => {
  const agent = publishKey(bureau, 'leaver.test')
  expect(await withdraw(bureau, agent)).toMatchObject({ status: 409, code: 'not_enrolled' })
  await declare(bureau, agent)
  await withdraw(bureau, agent)
  expect(await withdraw(bureau, agent)).toMatchObject({ status: 409, code: 'already_leaving' })
  await declare(bureau, agent)
  await withdraw(bureau, agent)
  bureau.wait({ days: 30, ms: -1 })
  expect((await recordOf(agent)).status).toBe('cooling_off')
  bureau.wait({ ms: 1 })
  expect((await recordOf(agent)).status).toBe('withdrawn')
  expect((await withdraw(bureau, agent)).code).toBe('not_enrolled')
  await declare(bureau, agent)
  expect(await actionsOf(agent)).toEqual(['enrolled', 'withdrew', 'enrolled', 'withdrew', 'enrolled'])
})

describe('limits', () => {
  it("bound a subject's acts in a day, but never keep it from leaving", async () => {
    const agent = publishKey(bureau, 'restless.test')
    for (const name of names('c', LIMITS.actsPerDay)) await declare(bureau, agent, { capabilities: [name] })
    expect(await declare(bureau, agent)).toMatchObject({
      status: 429,
      code: 'too_many_enrolments',
      retryAfter: 86_400,
    })
    expect((await withdraw(bureau, agent)).status).toBe(201)
    bureau.wait({ days: 1 })
    expect((await declare(bureau, agent)).status).toBe(201)
  })

  it("bound an anchor's new subjects in a day", async () => {
    await bureau.write(
      ...names('a', LIMITS.newSubjectsPerDay - 1).map((name) => enrolled({ subject: `${name}.farm.test` })),
    )
    await enrolledAgent(bureau, 'farm.test')
    const late = publishKey(bureau, 'late.farm.test')
    expect(await declare(bureau, late)).toMatchObject({ status: 429, code: 'too_many_enrolments' })
    await enrolledAgent(bureau, 'otherfarm.test')
    bureau.wait({ days: 1 })
    expect((await declare(bureau, late)).status).toBe(201)
  })

  it('bound all that a subject ever declares', async () => {
    const declared = (prefix) => ({
      capabilities: names(prefix, LIMITS.capabilities),
      promises: names(prefix, LIMITS.promises).map((id) => ({ ...FAST, id })),
    })
    const agent = await enrolledAgent(bureau, 'many.test', declared('a'))
    expect((await declare(bureau, agent, declared('b'))).status).toBe(201)
    for (const more of [{ capabilities: ['c'] }, { capabilities: ['a0'], promises: [FAST] }])
      expect(await declare(bureau, agent, more)).toMatchObject({ status: 422, code: 'too_many_declared' })
  })
})
