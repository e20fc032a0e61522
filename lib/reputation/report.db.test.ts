import { describe, expect, it } from 'vitest'
import { getExcerpt, postExcerptQuery } from '@/lib/api/bureau/excerpts'
import { getHistory } from '@/lib/api/bureau/history'
import { getRanking } from '@/lib/api/bureau/rankings'
import { getOrganizationReport, getReport } from '@/lib/api/bureau/reports'
import { route } from '@/lib/api/respond'
import { entryHash } from '@/lib/ledger/rows'
import { storeTexts } from '@/lib/ledger/texts'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { REPORT, verifyReport } from '@/lib/protocols/reputation/envelope'
import { excerptForm } from '@/lib/protocols/reputation/excerpts'
import { excerptText } from '@/lib/protocols/reputation/messages'
import { recompute } from '@/lib/scoring/reputation/recompute'
import { readKeySet } from '@/lib/signing/bureau-keys'
import { BUREAU_URL, openBureau, signerNamed } from '@/test/database-bureau'
import { post, publishKey, signedAct } from '@/test/database-parties'
import { times } from '@/test/figures'
import { attested, corrected, enrolled, fact, NOW, SUBJECT, stopped, withdrew } from '@/test/statements'

async function get(bureau, handle, query = '', params = { id: SUBJECT }) {
  const response = await route(handle)(bureau, new Request(`${BUREAU_URL}/?${query}`), params)
  return response.ok ? response.json() : { ...(await response.json()), status: response.status }
}

const reportOf = async (bureau, query = 'capability=translate', id = SUBJECT) =>
  (await get(bureau, getReport, query, { id })).report

async function ratedAgent() {
  const bureau = await openBureau()
  const calls = times(24, (index) =>
    fact({ caller: `secret-${index % 6}`, age: index / 4, latency_ms: index }),
  )
  await storeTexts(bureau.db, ['Answers in a second', 'It made a source up'])
  await bureau.write(
    fact({ outcome: null, excluded: 'not_enrolled', excluded_outcome: 'FAILED_SILENT' }),
    enrolled({
      promises: [{ id: 'p', class: 'attested-only', text_digest: textDigest('Answers in a second') }],
    }),
    ...calls,
    attested(calls[0], 'FAILED', { note_digest: textDigest('It made a source up') }),
    attested(fact(), 'FAILED', { reason: 'unwitnessed' }),
    ...times(3, () => stopped()),
  )
  return bureau
}

const fullExcerpt = async (bureau, agent = publishKey(bureau, SUBJECT)) =>
  post(bureau, postExcerptQuery, await signedAct(bureau, agent, excerptText), { id: SUBJECT })

describe('a report', () => {
  it('verifies under the published key, and follows the ledger from one request to the next', async () => {
    const bureau = await ratedAgent()
    const { key_set: keys } = await readKeySet(bureau.db, bureau.config)
    const envelope = await get(bureau, getReport, 'capability=translate')
    const before = verifyReport(envelope, REPORT, { bureau: BUREAU_URL, keys, now: NOW })
    expect(before).toMatchObject({
      anchor: 'acme.test',
      enrollment: 'RATED',
      promises: [{ id: 'p', text: 'Answers in a second', held_90d: null }],
      sender: { threshold_refusers: 3, classes: { scope: { refusers: 3 } } },
    })
    await bureau.write(fact({ outcome: 'FAILED_SILENT' }))
    expect((await reportOf(bureau)).quality.lcb).toBeLessThan(before.quality.lcb)
  })

  it('answers for a past time as it did then, and has expired', async () => {
    const bureau = await ratedAgent()
    const then = await reportOf(bureau)
    bureau.wait({ days: 2 })
    await bureau.write(fact({ outcome: 'FAILED_SILENT' }), withdrew())
    const query = `capability=translate&at=${NOW.toISOString()}`
    const again = await reportOf(bureau, query)
    expect(again).toEqual({
      ...then,
      sender: { ...then.sender, witnessed_requests: undefined },
      ledger: again.ledger,
      reissued_at: bureau.now().toISOString(),
    })
    expect(recompute(again, await get(bureau, getExcerpt, query))).toEqual([])
    expect(recompute(again, await fullExcerpt(bureau))).toEqual([])
  })

  it('is refused clearly for an unknown agent or a bad question', async () => {
    const bureau = await ratedAgent()
    for (const id of ['nobody.test', 'a\0b', ''])
      expect((await get(bureau, getReport, '', { id })).status).toBe(404)
    for (const query of [
      'capability=%00',
      `capability=${'x'.repeat(129)}`,
      'at=2999-01-01T00:00:00Z',
      'at=0000-01-01T00:00:00Z',
      'at=x',
    ])
      expect(await get(bureau, getReport, query)).toMatchObject({ status: 400, code: 'invalid_input' })
  })
})

describe('an excerpt', () => {
  it('in public names nobody, and holds no stop, rejection or verdict from before enrolment', async () => {
    const bureau = await ratedAgent()
    const excerpt = excerptForm.parse(await get(bureau, getExcerpt))
    expect(recompute(await reportOf(bureau), excerpt)).toEqual([])
    const events = excerpt.events.filter(({ action }) => action !== 'enrolled')
    expect(JSON.stringify(events)).not.toMatch(/sha256|gateway|call-|stopped|unwitnessed|FAILED_SILENT/)
  })

  it('is public only for an agent that has enrolled, though its subject can always read it', async () => {
    const bureau = await openBureau()
    await bureau.write(stopped(), fact({ outcome: null }))
    expect(await get(bureau, getExcerpt)).toMatchObject({ status: 404, code: 'not_enrolled' })
    expect((await fullExcerpt(bureau)).entries).toMatchObject([{ action: 'stopped' }, { action: 'fact' }])
  })

  it('in full has every entry and note, for the subject alone', async () => {
    const bureau = await ratedAgent()
    const excerpt = await fullExcerpt(bureau)
    expect(excerpt.entries).toHaveLength(31)
    expect(Object.values(excerpt.texts)).toContain('It made a source up')
    expect((await fullExcerpt(bureau, { id: SUBJECT, ...signerNamed('stranger') })).status).toBe(403)
    const forged = { id: SUBJECT, key: signerNamed(SUBJECT).key, sign: signerNamed('stranger').sign }
    expect((await fullExcerpt(bureau, forged)).status).toBe(401)
  })

  it('recomputes a report that was issued before it, and names what does not follow', async () => {
    const bureau = await ratedAgent()
    const report = await reportOf(bureau)
    await bureau.write(fact(), corrected(3))
    const excerpt = await fullExcerpt(bureau)
    expect(recompute(report, excerpt)).toEqual([])
    const flattered = { ...report, quality: { ...report.quality, lcb: 0.99 }, sender: { classes: {} } }
    expect(recompute(flattered, excerpt).map(({ path }) => path)).toEqual([
      'quality.lcb',
      'sender.classes.scope',
    ])
    const hollow = { ...excerpt.entries[1], detail: {} }
    const entries = [{ ...hollow, entry_hash: entryHash(hollow, hollow.prev_hash) }]
    expect(() => recompute(report, { ...excerpt, entries })).toThrow('lacks a member')
    excerpt.entries[4].detail.derived_outcome = 'FAILED'
    expect(() => recompute(report, excerpt)).toThrow('entry 5 of the excerpt')
  })
})

it('keeps the whole enrolment history', async () => {
  const bureau = await openBureau()
  await bureau.write(enrolled(), enrolled({ action: 'amended', key: 'new' }), withdrew(), enrolled())
  const { data } = await get(bureau, getHistory)
  expect(data.map(({ act }) => act)).toEqual(['enrolled', 'amended', 'withdrew', 'rejoined'])
  expect(data[1].isNewKey).toBe(true)
})

it("lists an organization's every member, with no pooled score", async () => {
  const bureau = await ratedAgent()
  const colleague = fact({ subject: 'new.acme.test', outcome: 'CONTRACT' })
  await bureau.write(
    enrolled({ subject: 'new.acme.test' }),
    colleague,
    attested(colleague, 'OK', { reason: 'self_dealing' }),
    fact({ subject: 'shy.acme.test', outcome: null }),
    stopped({ subject: 'hidden.acme.test' }),
    enrolled({ subject: 'notacme.test' }),
  )
  const { organization_report: report } = await get(bureau, getOrganizationReport, '', {
    anchor: 'ACME.test',
  })
  expect(report).toMatchObject({
    counts: { RATED: 1, UNPROVEN: 1, UNENROLLED: 1, WITHDRAWN: 0, joined_90d: 3 },
    facts: { contract_violations_90d: 1 },
    self_dealing_excluded_90d: 1,
    sender: { classes: { scope: { refusers: 4 } } },
  })
  expect(report.members.map(({ capabilities }) => capabilities?.map(({ lcb }) => lcb > 0))).toEqual([
    [true],
    [false],
    undefined,
  ])
  expect(JSON.stringify({ ...report, members: [] })).not.toMatch(/lcb|mean|quality/)
  expect((await get(bureau, getOrganizationReport, '', { anchor: SUBJECT })).detail).toContain(
    'domain: acme.test',
  )
})

describe('a run', () => {
  it('gives each measured service one fact, which is no verdict on its work', async () => {
    const bureau = await openBureau()
    const { world } = bureau
    world.list('http://up.test/paid', 'http://down.test/paid', 'http://limited.test/paid')
    await bureau.write(enrolled({ subject: 'up.test' }))
    await world.run()
    delete world.sites['down.test']
    world.sites['limited.test'] = ({ url }) => (url.pathname === '/paid' ? { status: 429 } : undefined)
    await world.run()

    const [up, down, limited] = await Promise.all(
      ['up', 'down', 'limited'].map((name) => reportOf(bureau, 'capability=translate', `${name}.test`)),
    )
    expect(up).toMatchObject({ quality: { n_eff: 0 }, facts: { observations_90d: 2, reachability_90d: 1 } })
    expect(down).toMatchObject({
      enrollment: 'UNENROLLED',
      facts: { observations_90d: 2, reachability_90d: 0.5 },
    })
    expect(limited.facts).toMatchObject({ observations_90d: 1, reachability_90d: 1 })
    const heads = await bureau.db.ledgerHead.findMany({ orderBy: { runId: 'asc' } })
    expect(heads.map(({ seq }) => Number(seq))).toEqual([4, 6])
  })

  it('ranks by lower bound, with the unproven below all the rated, and tells the tiers', async () => {
    const bureau = await openBureau()
    const agent = (subject, ok, failed) => [
      enrolled({ subject }),
      ...times(ok + failed, (index) => fact({ subject, outcome: index < ok ? 'OK' : 'FAILED_SILENT' })),
    ]
    await bureau.write(
      ...agent('new.test', 19, 0),
      ...agent('poor.test', 5, 20),
      ...agent('lucky.test', 21, 0),
      ...agent('steady.test', 190, 10),
      ...agent('gone.test', 300, 0),
      withdrew({ subject: 'gone.test', effectiveInDays: 0 }),
    )
    bureau.world.list('http://steady.test/paid', 'http://gone.test/paid')
    await bureau.world.run({ at: NOW })
    const { data } = await get(bureau, getRanking, 'capability=translate')
    expect(data.map(({ rank, subject }) => [rank, subject])).toEqual([
      [1, 'steady.test'],
      [2, 'lucky.test'],
      [3, 'poor.test'],
      [null, 'new.test'],
      [null, 'gone.test'],
    ])
    expect((await bureau.world.service('steady.test')).evidence.reputation).toMatchObject({
      lcb: data[0].lcb,
    })
    expect((await bureau.world.service('gone.test')).evidence.reputation).toBeNull()
  })
})
