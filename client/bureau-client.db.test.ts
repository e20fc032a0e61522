import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { privateKeyToAccount } from 'viem/accounts'
import { beforeAll, describe, expect, it } from 'vitest'
import { getPayments, postAttestation } from '@/lib/api/bureau/attestations'
import { postEnrolment, postWithdrawal } from '@/lib/api/bureau/enrolments'
import { postEvidence } from '@/lib/api/bureau/evidence'
import { postExcerptQuery } from '@/lib/api/bureau/excerpts'
import { getKeySet } from '@/lib/api/bureau/keys'
import { getOrganizationReport, getReport } from '@/lib/api/bureau/reports'
import { route } from '@/lib/api/respond'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { rotateKey } from '@/lib/signing/bureau-keys'
import { cleanUpLater } from '@/test/clean-up'
import { BUREAU_URL, openBureau, signerNamed } from '@/test/database-bureau'
import { callItem, listedReporter, publishKey } from '@/test/database-parties'
import { CAPABILITY } from '@/test/statements'
import { BureauClient, BureauError, reportingFetch, walletSigner } from '.'

const HANDLERS = {
  'bureau-key': getKeySet,
  enrolments: postEnrolment,
  withdrawals: postWithdrawal,
  evidence: postEvidence,
  attestations: postAttestation,
  payments: getPayments,
  excerpt: postExcerptQuery,
  reputation: getReport,
}

const dataDir = await mkdtemp(join(tmpdir(), 'assay-client-'))
cleanUpLater(() => rm(dataDir, { recursive: true }))
const bureau = await openBureau({ ASSAY_DATA_DIR: dataDir })
const reporter = await listedReporter(bureau)

function toBureau(url, init) {
  const parts = new URL(url).pathname.split('/')
  const handle = parts[3] === 'organizations' ? getOrganizationReport : HANDLERS[parts.at(-1)]
  return route(handle)(bureau, new Request(url, init), { id: parts[4], anchor: parts[4] })
}

const clientOf = (signer?, more = {}) =>
  new BureauClient({ bureau: BUREAU_URL, signer, fetch: toBureau, now: bureau.now, ...more })

async function enrolled(subject, signer?) {
  const client = clientOf(publishKey(bureau, subject, signer))
  await client.enrol({ subject, capabilities: [CAPABILITY] })
  return client
}

it('takes an agent from enrolment through a witnessed call and its attestation to withdrawal', async () => {
  const subject = 'api.whole.test'
  const agent = await enrolled(subject, walletSigner(privateKeyToAccount(`0x${'12'.repeat(32)}`)))
  const gateway = reportingFetch({
    client: clientOf(reporter),
    reporter: reporter.id,
    fetch: async () => new Response('Bonjour'),
    now: bureau.now,
  })
  const reply = await gateway(`https://${subject}/run`, {}, { capability: CAPABILITY, caller: 'buyer.test' })
  expect((await gateway.flush()).refused).toEqual([])
  expect((await agent.getReport(subject, CAPABILITY)).report.quality).toEqual({ n_eff: 0 })

  const verdict = { outcome: 'OK', evaluator: 'buyer.test', note: 'Idiomatic' }
  await clientOf(publishKey(bureau, 'buyer.test')).attest({ ...gateway.interactionOf(reply), ...verdict })
  expect((await agent.getReport(subject, CAPABILITY)).report).toMatchObject({
    quality: { n_eff: 1 },
    evidence: { attester_anchors: 1 },
  })
  expect(Object.values(JSON.parse(await agent.getExcerpt(subject)).texts)).toEqual(['Idiomatic'])
  expect(await agent.getPayments(subject)).toEqual([])

  bureau.wait({ ms: 1 })
  expect(await agent.enrol({ subject, capabilities: [CAPABILITY] })).toBeNull()
  await agent.withdraw(subject)
  expect((await agent.getReport(subject)).report.withdrew_at).toBe(bureau.now().toISOString())
  const { organization_report } = await agent.getOrganizationReport('whole.test')
  expect(organization_report.members).toMatchObject([{ subject }])
})

it("throws a refusal with the problem's code, and does not try again", async () => {
  let tries = 0
  const client = clientOf(signerNamed('stranger'), { fetch: (...args) => ++tries && toBureau(...args) })
  const error = await client.report('https://stranger.test', [callItem(bureau)]).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(BureauError)
  expect(error).toMatchObject({ status: 403, code: 'unlisted_reporter', isTransient: false })
  expect(tries).toBe(1)
})

describe('reporting', () => {
  it('splits by count and by stops, and hands back only what was refused', async () => {
    const sender = clientOf(publishKey(bureau, 'sender.test'))
    const stopOf = async (_, index) => {
      const request = {
        interaction_id: `r${index}`,
        sender: 'sender.test',
        recipient: 'gate.test',
        content: 'Hi',
      }
      const ruling = {
        class: 'scope',
        stage: 'admission',
        ground: 'No',
        decided_by: 'rule',
        solicited: false,
      }
      const detail = { ...(await sender.signRequest(request)), ...ruling, at: bureau.now().toISOString() }
      return { action: 'stopped', subject: 'sender.test', detail }
    }
    const items = [
      ...Array.from({ length: LIMITS.itemsPerBatch + 1 }, () => callItem(bureau)),
      ...(await Promise.all(Array.from({ length: LIMITS.stopsPerBatch + 1 }, stopOf))),
      callItem(bureau, { age: 40 }),
      callItem(bureau, { id: '\ud800' }),
      callItem(bureau, { id: 'x'.repeat(LIMITS.batchBytes) }),
    ]
    const { receipts, refused } = await clientOf(reporter).report(reporter.id, items)
    expect(receipts.map(({ entries }) => entries.length)).toEqual([1000, 51, 1])
    expect(refused.map(({ index }) => index)).toEqual([1052, 1053, 1054])
    expect(refused.every(({ index, item }) => item === items[index])).toBe(true)
  })

  it('splits by size', async () => {
    const promise_checks = Array.from({ length: 50 }, (_, index) => ({
      promise_id: `${index}`.padEnd(128, 'é'),
      held: true,
    }))
    const items = Array.from({ length: 160 }, () => callItem(bureau, { promise_checks }))
    const sizes = []
    const fetch = async (_, { body }) => {
      sizes.push(Buffer.byteLength(body))
      return Response.json({ data: { duplicates: 0 } })
    }
    await clientOf(reporter, { fetch }).report(reporter.id, items)
    expect(sizes.map((size) => size <= LIMITS.batchBytes)).toEqual([true, true])
  })

  it('sends the same bytes until one answer arrives, and lands once', async () => {
    const [bodies, items] = [[], [callItem(bureau)]]
    const busy = (status) => new Response('Busy', { status, headers: { 'retry-after': '0' } })
    const mishaps = [
      () => busy(429),
      () => busy(503),
      (...args) => toBureau(...args).then(() => Promise.reject(new TypeError('fetch failed'))),
    ]
    const fetch = async (url, init) => {
      bodies.push(init.body)
      bureau.wait({ ms: 1 })
      return (mishaps.pop() ?? toBureau)(url, init)
    }
    const before = await bureau.db.ledgerEntry.count()
    const { receipts } = await clientOf(reporter, { fetch }).report(reporter.id, items)
    expect(bodies).toEqual(Array(4).fill(bodies[0]))
    expect(receipts).toMatchObject([{ entries: [{ seq: before + 1 }] }])
    expect(await clientOf(reporter).report(reporter.id, items)).toEqual({
      receipts: [],
      duplicates: 1,
      refused: [],
    })
    expect(await bureau.db.ledgerEntry.count()).toBe(before + 1)
  })
})

describe('a fetched report', () => {
  const subject = 'pinned.test'
  beforeAll(() => enrolled(subject))

  it('pins at first sight, and follows a rotation', async () => {
    const client = clientOf()
    const first = (await client.getReport(subject)).bureau_key
    expect(client.pinnedKeys).toEqual([first])
    await rotateKey(bureau.db, bureau.config)
    const second = (await client.getReport(subject)).bureau_key
    expect(client.pinnedKeys).toEqual([first, second])
  })

  it('is refused when the key set shares no key with the pin', async () => {
    const pinnedKeys = [signerNamed('another bureau').key]
    const client = clientOf(undefined, { pinnedKeys })
    await expect(client.getReport(subject)).rejects.toThrow('shares no key')
    expect(client.pinnedKeys).toEqual(pinnedKeys)
  })

  it.each([
    ['does not verify', (text) => text.replace('UNPROVEN', 'RATED')],
    ['is repeated', (text) => text.replace('{"report":{', '{"report":{"enrollment":"RATED",')],
  ])('is refused when it was changed on the way: %s', async (reason, change) => {
    const fetch = async (url, init) => new Response(change(await (await toBureau(url, init)).text()))
    await expect(clientOf(undefined, { fetch }).getReport(subject)).rejects.toThrow(reason)
  })

  it('is refused when it answers another question', async () => {
    const fetch = (url, init) => toBureau(url.replace('rival.test', subject).replace(/\?.*/, ''), init)
    const client = clientOf(undefined, { fetch })
    await expect(client.getReport('rival.test')).rejects.toThrow('another subject')
    await expect(client.getReport(subject, CAPABILITY)).rejects.toThrow('another capability')
  })
})
