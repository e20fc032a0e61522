import { describe, expect, it } from 'vitest'
import { postEvidence, postSubmissionsQuery } from '@/lib/api/bureau/evidence'
import { addDays } from '@/lib/core/time'
import { readHead } from '@/lib/ledger/read'
import { batchText, submissionsText } from '@/lib/protocols/reputation/messages'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import { openBureau, signerNamed } from '@/test/database-bureau'
import {
  callItem,
  engagementItem,
  listedReporter,
  post,
  postBatch,
  publishKey,
  signedBatch,
  stopItem,
} from '@/test/database-parties'
import { removeReporter } from '../reporters'

const bureau = await openBureau()
const reporter = await listedReporter(bureau)
const thief = signerNamed('thief')
const call = (more) => callItem(bureau, more)
const batchOf = (items = [call()], more = {}, by = reporter) => signedBatch(bureau, by, items, more)
const at = (days) => addDays(bureau.now(), days).toISOString()

/** Posts a body that must leave the ledger as it was. */
async function refusalOf(body) {
  const [head, submissions] = [await readHead(bureau.db), await bureau.db.signedSubmission.count()]
  const answer = await post(bureau, postEvidence, body)
  expect([await readHead(bureau.db), await bureau.db.signedSubmission.count()]).toEqual([head, submissions])
  return answer
}

describe('a batch is refused whole when it is', () => {
  async function altered() {
    const body = await batchOf()
    body.batch.items[0].detail.derived_outcome = 'FAILED'
    return body
  }
  async function removed() {
    const former = await listedReporter(bureau, 'https://former.test')
    await removeReporter(bureau.db, former.id, bureau.now())
    return batchOf([call()], {}, former)
  }
  const many = (item, count) => batchOf(Array(count).fill(item))
  const holding = async (json) => JSON.stringify(await batchOf(['here'])).replace('"here"', json)

  it.each([
    ['forged', 401, 'bad_signature', () => batchOf([call()], {}, { ...reporter, sign: thief.sign })],
    ['altered after signing', 401, 'bad_signature', altered],
    ['signed by another key', 403, 'unlisted_key', () => batchOf([call()], {}, { ...reporter, ...thief })],
    [
      'from an unlisted reporter',
      403,
      'unlisted_reporter',
      () => batchOf([call()], {}, { ...reporter, id: 'https://new.test' }),
    ],
    ['from a removed reporter', 403, 'unlisted_reporter', removed],
    ['for another bureau', 422, 'wrong_bureau', () => batchOf([call()], { bureau: 'https://other.test' })],
    ['signed long ago', 422, 'stale_signature', () => batchOf([call()], { signed_at: at(-1) })],
    ['of too many items', 413, 'too_large', () => many({}, LIMITS.itemsPerBatch + 1)],
    ['of too many stops', 413, 'too_large', () => many({ action: 'stopped' }, LIMITS.stopsPerBatch + 1)],
    ['of too many bytes', 413, 'too_large', () => holding(`"${'x'.repeat(LIMITS.batchBytes)}"`)],
    ['empty', 422, 'invalid_input', () => batchOf([])],
    ['nested very deep', 422, 'invalid_input', () => holding('['.repeat(100_000) + ']'.repeat(100_000))],
    ['holding half a character', 422, 'invalid_input', () => holding('"\\ud800"')],
    ['holding a huge number', 422, 'invalid_input', () => holding('1e999')],
  ])('%s', async (_, status, code, make) => {
    expect(await refusalOf(await make())).toMatchObject({ status, code })
  })

  it('spoilt by any item, and each such item is named', async () => {
    const cases = [
      ['late', call({ age: 30.001 })],
      ['late', call({ started_at: '0000-01-01T00:00:00+23:59', ended_at: '0000-01-01T00:00:00Z' })],
      ['future', call({ age: -0.01 })],
      ['future', call({ started_at: '9999-12-31T23:59:59Z', ended_at: '9999-12-31T23:59:59-23:59' })],
      ['contradictory', call({ ended_at: at(-1) })],
      ['contradictory', call({ started_at: '1970-01-01T00:00:00Z' })],
      ['contradictory', call({ transport: 'TIMEOUT' })],
      ['contradictory', call({ transport: 'UNREACHABLE', outcome: 'DECLINED' })],
      ['contradictory', call({ outcome: 'UNREACHABLE' })],
      ['contradictory', call({ reporter: 'https://other.test' })],
      [
        'contradictory',
        engagementItem(bureau, { arrangement: 'time_and_materials', event: 'artifact_missing' }),
      ],
      ['invalid_input', call({ caller: 'acme.test~made-up' })],
      ['invalid_input', call({ id: 'a\0b' })],
      ['invalid_input', call({ outcome: 'VALUE_OK' })],
      ['invalid_input', call({ latency_ms: 1e300 })],
      ['invalid_input', null],
    ]
    const answer = await refusalOf(await batchOf([call({ age: 30 }), ...cases.map(([, item]) => item)]))
    expect(answer).toMatchObject({ status: 422, code: 'refused_items' })
    expect(answer.items).toEqual(
      cases.map(([code], n) => ({ index: n + 1, code, detail: expect.any(String) })),
    )
  })
})

describe('evidence lands once', () => {
  it("and a replay gets the first receipt, though its items are by then late and its sender's host down", async () => {
    const body = await batchOf([call(), await stopItem(bureau, publishKey(bureau, 'gone.test'), 'gate.test')])
    const { data: receipt } = await post(bureau, postEvidence, body)
    delete bureau.world.sites['gone.test']
    bureau.wait({ days: 31 })
    expect(await refusalOf(body)).toMatchObject({ status: 409, code: 'replayed', receipt })
    expect(await refusalOf(await batchOf(body.batch.items))).toMatchObject({ status: 409, code: 'duplicate' })
  })

  it('though two reporters saw it, or one lists it twice', async () => {
    const [seen, fresh] = [call(), call()]
    await postBatch(bureau, reporter, [seen])
    const { data } = await postBatch(bureau, await listedReporter(bureau, 'https://second.test'), [
      seen,
      fresh,
      fresh,
    ])
    expect(data).toMatchObject({ entries: [{ action: 'fact' }], duplicates: 2 })
  })

  it('when it is sent several times at once', async () => {
    const body = await batchOf()
    const answers = await Promise.all([1, 2, 3].map(() => post(bureau, postEvidence, body)))
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409])
  })
})

describe("a reporter's own submissions", () => {
  async function ask(by, more = {}) {
    const query = { reporter: by.id, key: by.key, signed_at: at(0), ...more }
    const signature = await by.sign(submissionsText(bureau.config.publicUrl, query))
    return post(bureau, postSubmissionsQuery, { ...query, signature })
  }

  it('come as they were signed, in pages of bounded size', async () => {
    const own = await listedReporter(bureau, 'https://own.test')
    const promise_checks = Array(LIMITS.promises).fill({ promise_id: 'p'.repeat(128), held: true })
    const texts = []
    for (let n = 0; n < 3; n++) {
      const body = await batchOf(Array(200).fill(call({ promise_checks })), {}, own)
      await post(bureau, postEvidence, body)
      texts.push(batchText(body.batch))
    }
    const { data: first } = await ask(own)
    const { data: second } = await ask(own, { after: first.next })
    expect([first.submissions.length, second.next]).toEqual([2, null])
    expect([...first.submissions, ...second.submissions].map(({ text }) => text)).toEqual(texts)
  })

  it('are for it alone, on a fresh signature', async () => {
    const answers = [
      await ask({ ...reporter, sign: thief.sign }),
      await ask({ ...reporter, ...thief }),
      await ask(reporter, { signed_at: at(-1) }),
      await ask(reporter, { after: 1e300 }),
      await ask(reporter, { after: Number.MAX_SAFE_INTEGER }),
    ]
    expect(answers.map(({ status }) => status)).toEqual([401, 403, 422, 422, 200])
  })
})
