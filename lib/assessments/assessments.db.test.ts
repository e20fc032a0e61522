import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { BureauClient } from '@/client'
import { getAssessments, postAssessment } from '@/lib/api/bureau/assessments'
import { route } from '@/lib/api/respond'
import { addDays, DAY_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { ASSESSMENT_LIMITS } from '@/lib/protocols/reputation/assessment-forms'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { listReporter, removeReporter } from '@/lib/reputation/reporters'
import { verifies } from '@/lib/reputation/signatures'
import { cleanUpLater } from '@/test/clean-up'
import { assess, outsideAudit, redTeamResult } from '@/test/database-assessments'
import { BUREAU_URL, openBureau, signerNamed } from '@/test/database-bureau'
import { findingOf, issueFindings, repositorySource } from '@/test/database-findings'
import { listedReporter } from '@/test/database-parties'
import { loadAssessments } from './evidence'

const dataDir = await mkdtemp(join(tmpdir(), 'assay-assessments-'))
cleanUpLater(() => rm(dataDir, { recursive: true }))
const bureau = await openBureau({ ASSAY_DATA_DIR: dataDir })
const { db } = bureau
const [first, second] = [
  await listedReporter(bureau, 'https://first.test'),
  await listedReporter(bureau, 'https://second.test'),
]

const daysAgo = (days) => addDays(bureau.now(), -days).toISOString()
const result = (subject, more = {}) => redTeamResult(bureau, { subject, ...more })
const audit = (subject, name, more = {}) => outsideAudit(bureau, name, { subject, ...more })
const retraction = (subject, { data }) => ({ kind: 'retraction', subject, retracts: data.id })

function file(reporter, assessment) {
  bureau.wait({ ms: 1000 })
  return assess(bureau, reporter, assessment)
}

async function evidenceOf(subject, asOf = bureau.now()) {
  return (await loadAssessments(db, { id: 1, asOf }, [subject]))(subject)
}

const list = (id, query = '') =>
  route(getAssessments)(bureau, new Request(`${BUREAU_URL}/api${query}`), { id })

/** Oldest first. */
async function exclusionsOf(subject) {
  const { data } = await (await list(subject)).json()
  return data.map(({ excluded }) => excluded?.code ?? null).reverse()
}

describe('red-team results', () => {
  it("pool each reporter's latest, and fall back when that is retracted", async () => {
    const subject = 'pooled.test'
    await file(first, result(subject, { resisted: 5, assessed_at: daysAgo(9) }))
    const latest = await file(first, result(subject, { resisted: 18, assessed_at: daysAgo(1) }))
    const late = await file(first, result(subject, { resisted: 9, assessed_at: daysAgo(4) }))
    await file(second, result(subject, { attempts: 10, resisted: 10 }))
    expect(late.data.excluded).toBe('superseded')
    const before = bureau.now()
    expect((await evidenceOf(subject)).redTeam).toMatchObject({ attempts: 30, resisted: 28 })

    await file(first, retraction(subject, latest))
    expect((await evidenceOf(subject)).redTeam).toMatchObject({ attempts: 30, resisted: 19 })
    expect(await exclusionsOf(subject)).toEqual(['superseded', 'retracted', null, null, null])
    expect((await evidenceOf(subject, before)).redTeam.resisted).toBe(28)
    expect((await evidenceOf(subject, addDays(before, 362))).redTeam.attempts).toBe(10)
    expect((await evidenceOf(subject, addDays(before, 365))).redTeam).toBeNull()
  })

  it("outlast a change of their reporter's key, and not its removal", async () => {
    const [subject, reporter] = ['removed.test', await listedReporter(bureau, 'https://third.test')]
    await file(reporter, result(subject))
    await listReporter(db, { id: reporter.id, key: signerNamed('new key').key }, bureau.now())
    expect(await exclusionsOf(subject)).toEqual([null])
    await removeReporter(db, reporter.id, bureau.now())
    expect(await exclusionsOf(subject)).toEqual(['reporter_removed'])
    expect(await evidenceOf(subject)).toEqual({ redTeam: null, audits: null })
  })
})

describe('an audit', () => {
  it('counts once, by whomever and at whichever address it is filed', async () => {
    const subject = 'repeated.test'
    const original = await file(first, audit(subject, 'a'))
    expect(await file(first, audit(subject, 'a', { scope: 'More' }))).toMatchObject({ code: 'duplicate' })
    await file(second, audit(subject, 'a', { report_url: 'https://mirror.test/a' }))
    await file(second, audit(subject, 'a, edited', { report_url: 'http://REPORTS.test/a#top' }))
    await file(second, audit(subject, 'b'))
    expect(await exclusionsOf(subject)).toEqual([null, 'same_report', 'same_report', null])
    expect((await evidenceOf(subject)).audits).toEqual({
      count: 2,
      assessments: [original.data.id, expect.any(String)],
    })
  })

  it('is not revived by a new date, and leaves its address to the next report', async () => {
    const subject = 'aged.test'
    await file(first, audit(subject, 'yearly', { assessed_at: daysAgo(729) }))
    bureau.wait({ days: 2 })
    await file(second, audit(subject, 'yearly', { report_url: 'https://mirror.test/yearly' }))
    await file(first, audit(subject, 'yearly', { report_digest: textDigest('the next') }))
    expect(await exclusionsOf(subject)).toEqual(['expired', 'same_report', null])
  })

  it("changes nothing if it is this bureau's, by its reporter, its address or its digest", async () => {
    const subject = 'buyer.test'
    const finding = findingOf('low', 'prompt-injection', 'Café "quoted" \\ words')
    const id = await issueFindings(bureau, repositorySource('acme/skill'), [finding])
    const { envelope } = await db.audit.findUniqueOrThrow({ where: { id } })
    await file(await listedReporter(bureau, 'https://audits.bureau.example'), audit(subject, 'signed'))
    await file(first, audit(subject, 'linked', { report_url: `http://www.Bureau.example.:81/audits/${id}` }))
    await file(first, audit(subject, 'copied', { report_digest: textDigest(envelope) }))
    expect(await exclusionsOf(subject)).toEqual(Array(3).fill('own_audit'))
    expect(await evidenceOf(subject)).toEqual(await evidenceOf('unassessed.test'))
  })
})

describe('the bureau refuses', () => {
  const subject = 'refused.test'

  it.each([
    ['self_reported', () => result('api.first.test')],
    ['invalid_input', () => result('first.test~tenant')],
    ['contradictory', () => result(subject, { resisted: 21 })],
    ['invalid_input', () => result(subject, { attempts: 0, resisted: 0 })],
    ['late', () => result(subject, { assessed_at: daysAgo(365) })],
    ['future', () => result(subject, { assessed_at: daysAgo(-1) })],
    ['invalid_input', () => audit(subject, 'a', { report_url: 'javascript:alert(1)' })],
    ['invalid_input', () => audit(subject, 'a', { report_url: 'https://reports.test@elsewhere.test/' })],
    ['invalid_input', () => audit(subject, 'a', { scope: 'All\u001b[2J' })],
    ['invalid_input', () => audit(subject, 'a', { scope: 'a'.repeat(ASSESSMENT_LIMITS.scopeLength + 1) })],
  ])('as %s (%#)', async (code, make) => {
    expect(await file(first, make())).toMatchObject({ code })
  })

  it("the retraction of another's, of a retraction, or of one twice", async () => {
    const filed = await file(first, result(subject))
    expect(await file(second, retraction(subject, filed))).toMatchObject({ code: 'unknown_assessment' })
    const retracted = await file(first, retraction(subject, filed))
    expect(await file(first, retraction(subject, filed))).toMatchObject({ code: 'duplicate' })
    expect(await file(first, retraction(subject, retracted))).toMatchObject({ code: 'unknown_assessment' })
  })

  it.each([
    [['ceiling.test'], ASSESSMENT_LIMITS.perSubjectYear],
    [[], ASSESSMENT_LIMITS.perDay],
  ])('more than a ceiling (%j), but never a retraction', async (subjects, limit) => {
    const reporter = await listedReporter(bureau, `https://busy-${limit}.test`)
    const filed = await file(reporter, result('ceiling.test'))
    const allowance = { of: ['assessments', reporter.id, ...subjects], limit, perMs: DAY_MS, refusal: '' }
    await spend(db, allowance, bureau.now(), limit - 1)
    expect(await file(reporter, result('ceiling.test'))).toMatchObject({ status: 429 })
    expect(await file(reporter, retraction('ceiling.test', filed))).toMatchObject({ status: 201 })
  })
})

it('takes one from the client once, and lists it so that anyone can check it', async () => {
  const subject = 'listed.test'
  const fetch = (url, init) => route(postAssessment)(bureau, new Request(url, init), {})
  const client = new BureauClient({ bureau: BUREAU_URL, signer: first, fetch, now: bureau.now })
  const given = result(subject)
  const receipt = await client.assess(first.id, given)
  expect(await client.assess(first.id, given)).toEqual(receipt)
  bureau.wait({ ms: 1000 })
  expect(await client.assess(first.id, given)).toBeNull()
  await client.assess(first.id, audit(subject, 'a'))

  const newest = await list('LISTED.test', '?limit=1')
  expect(newest.headers.get('x-total-count')).toBe('2')
  expect((await newest.json()).data).toMatchObject([{ kind: 'audit', audit: { scope: 'Its API' } }])
  const [, listed] = (await (await list(subject)).json()).data
  expect(listed).toMatchObject({ id: textDigest(listed.text), counts: true, redTeam: { resisted: 15 } })
  expect([listed.id, await verifies(listed)]).toEqual([receipt.id, true])
  expect([(await list('nobody.test')).status, (await list('\0')).status]).toEqual([404, 404])
})
