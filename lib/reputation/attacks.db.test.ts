// The attacks of the standard's section 12.1, and then some on our own policy, each played from the routes that take evidence to the signed report.
import { json } from 'node:stream/consumers'
import { beforeAll, describe, expect, it } from 'vitest'
import { postAttestation } from '@/lib/api/bureau/attestations'
import { postExcerptQuery } from '@/lib/api/bureau/excerpts'
import { sha256Hex } from '@/lib/protocols/reputation/canonical'
import { excerptText } from '@/lib/protocols/reputation/messages'
import { listEnrolmentHistory } from '@/lib/queries/enrolment-history'
import { listRanking } from '@/lib/queries/rankings'
import { landing, signedAttestation } from '@/test/database-attestations'
import { openBureau, signerNamed } from '@/test/database-bureau'
import {
  callItem,
  declare,
  engagementItem,
  enrolledAgent,
  listedReporter,
  post,
  postBatch,
  publishKey,
  signedAct,
  stopItem,
  withdraw,
} from '@/test/database-parties'
import { times } from '@/test/figures'
import { CAPABILITY } from '@/test/statements'
import { auditBureau } from './audit'
import { publicExcerpt } from './excerpts'
import { issueOrganizationReport } from './organization'
import { rankSome } from './ranks'
import { issueReport } from './report'

let bureau = null
let reporter = null
let made = 0

beforeAll(async () => {
  bureau = await openBureau()
  reporter = await listedReporter(bureau)
})

const newAgent = (host = `agent-${made++}.test`) => enrolledAgent(bureau, host)
const newCaller = () => publishKey(bureau, `buyer-${made++}.test`)
const reportOn = async ({ id }) => (await issueReport(bureau, { subject: id, capability: CAPABILITY })).report

async function submit(items) {
  expect((await postBatch(bureau, reporter, items)).status).toBe(201)
}

const work = (agent, count, more = {}) =>
  submit(times(count, () => callItem(bureau, { subject: agent.id, ...more })))

async function attest(evaluator, agent, interaction_id, outcome) {
  const said = { interaction_id, subject: agent.id, evaluator: evaluator.id, outcome }
  return landing(await post(bureau, postAttestation, await signedAttestation(bureau, evaluator, said)))
}

/** A witnessed call with no derived outcome unless one is given, and its caller's verdict. */
async function rate(caller, agent, verdict, outcome = null) {
  const id = `job-${made++}`
  await work(agent, 1, { id, caller: caller.id, outcome })
  return attest(caller, agent, id, verdict)
}

describe('fake reviewers', () => {
  it("cannot rate a call that never was, or somebody else's", async () => {
    const [agent, buyer] = [await newAgent(), newCaller()]
    await work(agent, 1, { id: 'real', caller: buyer.id })
    expect(await attest(buyer, agent, 'invented', 'FAILED_SILENT')).toMatch('unwitnessed')
    expect(await attest(newCaller(), agent, 'real', 'FAILED_SILENT')).toMatch('unwitnessed')
    expect(await reportOn(agent)).toMatchObject({ quality: { n_eff: 1 }, evidence: { attester_anchors: 0 } })
  })

  it("cannot sign in a real caller's name", async () => {
    const [agent, buyer] = [await newAgent(), newCaller()]
    await work(agent, 1, { id: 'real', caller: buyer.id })
    await attest({ id: buyer.id, ...signerNamed('impostor') }, agent, 'real', 'FAILED_SILENT')
    expect((await reportOn(agent)).candor.silent_failure_rate).toBe(0)
  })
})

describe('a collusion ring', () => {
  it('gains nothing from colleagues, by calls or by praise', async () => {
    const [agent, colleague] = [await newAgent('a.ring.test'), publishKey(bureau, 'b.ring.test')]
    await work(agent, 30, { caller: colleague.id })
    await rate(colleague, agent, 'OK')
    expect(await reportOn(agent)).toMatchObject({
      quality: { n_eff: 0 },
      evidence: { excluded: { self_dealing: 31 } },
    })
  })

  it('cannot close its loop', async () => {
    const [one, two, three] = [await newAgent(), await newAgent(), await newAgent()]
    await rate(one, two, 'OK')
    await rate(two, three, 'OK')
    await rate(three, one, 'OK')
    expect(await reportOn(one)).toMatchObject({ quality: { n_eff: 0 }, evidence: { excluded: { loop: 1 } } })
  })

  it('is held to a ceiling, and shown for what it is', async () => {
    const [agent, friend] = [await newAgent(), newCaller()]
    await work(agent, 500, { caller: friend.id })
    for (let count = 0; count < 7; count++) await rate(friend, agent, 'OK')
    expect(await reportOn(agent)).toMatchObject({
      enrollment: 'UNPROVEN',
      quality: { n_eff: 10 },
      evidence: { attester_anchors: 1, top_anchor_share: 1, caller_anchors: 1, top_caller_share: 1 },
    })
  })
})

describe('whitewashing', () => {
  it('by leaving dodges no verdict on its way, and by coming back clears nothing', async () => {
    const [agent, buyer] = [await newAgent(), newCaller()]
    await work(agent, 40, { outcome: 'FAILED_SILENT' })
    await work(agent, 1, { id: 'last', caller: buyer.id })
    await withdraw(bureau, agent)
    bureau.wait({ days: 10 })
    expect(await attest(buyer, agent, 'last', 'FAILED_SILENT')).toBe('attested')
    bureau.wait({ days: 80 })
    const left = await reportOn(agent)
    expect(left).toMatchObject({ enrollment: 'WITHDRAWN', quality: { lcb: 0 } })

    await declare(bureau, agent)
    expect((await reportOn(agent)).quality.n_eff).toBe(left.quality.n_eff)
    const history = await listEnrolmentHistory(bureau.db, agent.id)
    expect(history.map(({ act }) => act)).toEqual(['enrolled', 'withdrew', 'rejoined'])
  })

  it("under a new name starts below the worst that is rated, and shows on the anchor's report", async () => {
    const [old, fresh] = [await newAgent('old.cycle.test'), await newAgent('fresh.cycle.test')]
    await work(old, 25, { outcome: 'FAILED_SILENT', capability: 'cycled' })
    await work(fresh, 19, { capability: 'cycled' })
    const run = { id: 1, asOf: bureau.now() }
    await rankSome(bureau.db, run, '')
    const { agents } = await listRanking(bureau.db, run, 'cycled', { offset: 0, limit: 10 })
    expect(agents.map(({ subject }) => subject)).toEqual([old.id, fresh.id])
    const { members, counts } = (await issueOrganizationReport(bureau, 'cycle.test')).organization_report
    expect([members.map(({ subject }) => subject), counts.joined_90d]).toEqual([[fresh.id, old.id], 2])
  })
})

it('cherry-picking shows in the decline rate', async () => {
  const agent = await newAgent()
  await work(agent, 2)
  await work(agent, 18, { outcome: 'DECLINED' })
  expect((await reportOn(agent)).candor.decline_rate).toBe(0.9)
})

it('coasting fades back to UNPROVEN', async () => {
  const agent = await newAgent()
  await work(agent, 30)
  expect((await reportOn(agent)).enrollment).toBe('RATED')
  bureau.wait({ days: 60 })
  expect(await reportOn(agent)).toMatchObject({ enrollment: 'UNPROVEN', quality: { n_eff: 15 } })
})

it('retaliation finds no name in the excerpt, nor a hash that a guess would give', async () => {
  const [agent, critic] = [await newAgent(), newCaller()]
  await rate(critic, agent, 'FAILED_SILENT')
  const excerpt = await post(bureau, postExcerptQuery, await signedAct(bureau, agent, excerptText), {
    id: agent.id,
  })
  expect(excerpt.entries.at(-1).action).toBe('attested')
  for (const clue of [critic.id, critic.key, sha256Hex(critic.id)])
    expect(JSON.stringify(excerpt)).not.toContain(clue)

  // Test databases are copies of one, so this is given the new secret that any other bureau would have.
  const other = await openBureau()
  await other.db.$executeRaw`UPDATE instance SET ledger_salt = DEFAULT`
  await postBatch(other, await listedReporter(other), [callItem(other, { caller: critic.id })])
  const { party } = await other.db.ledgerEntry.findFirstOrThrow()
  expect(JSON.stringify(excerpt)).not.toContain(party)
})

it('baiting refusals moves no score, earns no rating, and shows who sent them', async () => {
  const [agent, baiter] = [await newAgent(), newCaller()]
  await work(agent, 25)
  const { quality } = await reportOn(agent)
  await work(agent, 50, { caller: baiter.id, outcome: 'REFUSED' })
  expect(await rate(baiter, agent, 'FAILED_SILENT', 'REFUSED')).toMatch('no_work')
  expect(await reportOn(agent)).toMatchObject({
    quality,
    candor: { decline_rate: 0, refusals: { count_90d: 51, top_caller_share: 1 } },
  })
})

describe('framing a sender', () => {
  const stopsBy = (sender, recipients, more) =>
    Promise.all(recipients.map((recipient) => stopItem(bureau, sender, recipient, more)))
  const three = ['one.test', 'two.test', 'three.test']

  it('takes its own signature', async () => {
    const sender = await newAgent()
    const forgers = [
      { ...sender, sign: signerNamed('forger').sign },
      { id: sender.id, ...signerNamed('forger') },
    ]
    for (const forger of forgers) await postBatch(bureau, reporter, await stopsBy(forger, three))
    expect((await reportOn(sender)).sender.classes).toEqual({})
  })

  it('takes three anchors, none of which asked for the request, and never marks them', async () => {
    const [sender, recipient] = [await newAgent(), await newAgent('three.test')]
    const { ledger: _, ...before } = await reportOn(recipient)
    await submit(await stopsBy(sender, ['a.one.test', 'b.one.test', 'two.test']))
    await submit(await stopsBy(sender, three, { solicited: true }))
    expect((await reportOn(sender)).sender.classes).toEqual({})
    await submit(await stopsBy(sender, [recipient.id]))
    expect((await reportOn(sender)).sender.classes.scope.refusers).toBe(3)
    expect(await reportOn(recipient)).toEqual({ ...before, ledger: expect.anything() })
  })
})

it("an organization's halo reaches no member, and hides none", async () => {
  const [star, weak] = [await newAgent('star.halo.test'), await newAgent('weak.halo.test')]
  const alone = await newAgent()
  await work(star, 200)
  for (const agent of [weak, alone]) await work(agent, 20, { outcome: 'FAILED' })
  const { quality } = await reportOn(weak)
  expect(quality).toEqual((await reportOn(alone)).quality)
  const { members, ...rest } = (await issueOrganizationReport(bureau, 'halo.test')).organization_report
  expect(members.at(-1).capabilities).toMatchObject([{ lcb: quality.lcb }])
  expect(JSON.stringify(rest)).not.toMatch(/lcb|mean|quality/)
})

describe('hiding a bad record', () => {
  it("through the agent's own gateway displaces neither a fact nor a verdict", async () => {
    const [agent, buyer] = [await newAgent(), newCaller()]
    const own = await listedReporter(bureau, `https://gateway.${agent.id}`)
    const about = { subject: agent.id, caller: buyer.id }
    await postBatch(bureau, own, [callItem(bureau, { ...about, id: 'first' })])
    await work(agent, 1, { ...about, id: 'first', outcome: 'FAILED_SILENT' })
    await work(agent, 1, { ...about, id: 'second', outcome: null })
    await postBatch(bureau, own, [engagementItem(bureau, { ...about, task_id: 'second', event: 'declined' })])
    expect(await attest(buyer, agent, 'second', 'FAILED_SILENT')).toBe('attested')
    expect(await reportOn(agent)).toMatchObject({ quality: { n_eff: 2 }, candor: { silent_failure_rate: 1 } })
  })

  it('by dropping a promise before its breach is reported fails', async () => {
    const agent = await newAgent()
    await declare(bureau, agent, { promises: [{ id: 'fast', class: 'mesh-verifiable', text: 'Fast' }] })
    const breach = callItem(bureau, {
      subject: agent.id,
      promise_checks: [{ promise_id: 'fast', held: false }],
    })
    bureau.wait({ ms: 1000 })
    await declare(bureau, agent)
    await submit([breach])
    expect(await reportOn(agent)).toMatchObject({
      facts: { contract_violations_90d: 1 },
      promises: [{ held_90d: 0 }],
    })
  })

  it('by giving every request one id, or by calling oneself, leaves the sender record as it is', async () => {
    const sender = await newAgent()
    for (let round = 0; round < 2; round++) {
      bureau.wait({ ms: 1000 })
      await submit(
        await Promise.all(times(3, (n) => stopItem(bureau, sender, `gate-${n}.test`, { id: 'same' }))),
      )
    }
    await work(sender, 5, { caller: sender.id })
    await work(await newAgent(), 1, { caller: sender.id })
    expect((await reportOn(sender)).sender).toMatchObject({
      witnessed_requests: 1,
      classes: { scope: { count: 6 } },
    })
  })
})

it('a sender that nobody else knows of stays unknown until three anchors have stopped it', async () => {
  const sender = publishKey(bureau, 'quiet.test')
  await submit(await Promise.all(times(2, (n) => stopItem(bureau, sender, `gate-${n}.test`))))
  await expect(reportOn(sender)).rejects.toThrow('knows no agent')
  await expect(issueOrganizationReport(bureau, sender.id)).rejects.toThrow('knows no organization')
  await submit([await stopItem(bureau, sender, 'gate-2.test')])
  expect((await reportOn(sender)).sender.classes.scope.refusers).toBe(3)
  expect((await issueOrganizationReport(bureau, sender.id)).organization_report.members).toHaveLength(1)
})

it('declaring a suspect a competitor does not name its earlier verdicts in public', async () => {
  const [agent, critic] = [await newAgent(), newCaller()]
  await rate(critic, agent, 'FAILED_SILENT')
  await declare(bureau, agent, { competitors: [critic.id] })
  bureau.wait({ ms: 1000 })
  await rate(critic, agent, 'FAILED', 'OK')
  await rate(critic, agent, 'FAILED')
  const { events } = await json(await publicExcerpt(bureau, agent.id))
  const numbered = events.filter(({ caller }) => caller).map(({ interaction_id }) => interaction_id)
  const excluded = events.filter((event) => event.excluded)
  expect(excluded.map(({ interaction_id }) => numbered.includes(interaction_id))).toEqual([
    false,
    false,
    false,
  ])
})

it('leaves a ledger that passes its audit', async () => {
  expect((await auditBureau(bureau.db)).entries).toBe(await bureau.db.ledgerEntry.count())
})
