import { privateKeyToAccount } from 'viem/accounts'
import { describe, expect, test } from 'vitest'
import { getHashes, getHeads } from '@/lib/api/bureau/chain'
import { getKeySet } from '@/lib/api/bureau/keys'
import { readConfig } from '@/lib/core/config'
import { Prisma } from '@/lib/db/client'
import { HttpClient } from '@/lib/net/client'
import { taggedText, textDigest } from '@/lib/protocols/reputation/canonical'
import { sealed } from '@/lib/protocols/reputation/envelope'
import { auditBureau } from '@/lib/reputation/audit'
import { recordSubmission } from '@/lib/reputation/submissions'
import { listKeys, revokeKey, rotateKey } from '@/lib/signing/bureau-keys'
import { cleanUpLater } from '@/test/clean-up'
import { openBureau, signerNamed } from '@/test/database-bureau'
import { serve } from '@/test/database-world'
import { attested, enrolled, fact, stopped } from '@/test/statements'
import { onceKey } from './append'
import { correctEntry, removeTexts } from './corrections'
import { headDigest, LEDGER_HEAD } from './head-format'
import { listHeads, signHead } from './heads'
import { auditPublicly } from './public-audit'
import { readHead, selectEntries } from './read'
import { entryHash } from './rows'
import { readTexts } from './texts'

const [PROMISE, GROUND, NOTE] = ['Answers within a minute', 'Out of scope', 'It was wrong']
const account = privateKeyToAccount(`0x${'11'.repeat(32)}`)
const wallet = { key: account.address, sign: (message) => account.signMessage({ message }) }
const night = () => fact({ submission: undefined, source: 'nightly', caller_anchor_hash: undefined })

async function submit(bureau, signer, text, statements, texts = []) {
  const signed = { key: signer.key, text, signature: await signer.sign(text) }
  const about = { kind: 'evidence', signer: 'someone.test', signedAt: bureau.now().toISOString() }
  await recordSubmission(bureau, { ...signed, ...about }, async ({ submission }) => ({
    texts,
    drafts: statements.map((statement, index) => ({
      ...statement,
      detail: { ...statement.detail, submission },
      once: onceKey(text, index),
    })),
  }))
}

/** Entries 1-4 under run 1, none under run 2, 5-7 under run 3, and 8 under no head. */
async function openLedger() {
  const bureau = await openBureau()
  const { db, config } = bureau
  const promises = [{ id: 'quick', class: 'attested-only', text_digest: textDigest(PROMISE) }]
  const call = fact()
  const batch = taggedText('batch', { ground: GROUND, padding: 'x'.repeat(10_000) })
  await submit(bureau, signerNamed('agent'), 'enrol', [enrolled({ promises })], [PROMISE])
  await submit(bureau, signerNamed('gateway'), batch, [call, fact(), stopped()], [GROUND])
  await signHead(db, config, { id: 1 })
  await signHead(db, config, { id: 2 })
  await bureau.write(night(), night(), night())
  await signHead(db, config, { id: 3 })
  await submit(
    bureau,
    wallet,
    'attest',
    [attested(call, 'FAILED', { note_digest: textDigest(NOTE) })],
    [NOTE],
  )
  return bureau
}

const shared = await openLedger()
const http = new HttpClient(readConfig({ ASSAY_MODE: 'live', ASSAY_HOST_RPS: '10000' }))
cleanUpLater(() => http.close())

/** Changes the ledger as a superuser could, looks at it, and rolls back. */
async function tampered(change, look) {
  let outcome = null
  const undo = new Error('undo')
  await shared.db
    .$transaction(async (tx) => {
      await tx.$executeRaw`ALTER TABLE ledger DISABLE TRIGGER USER`
      await tx.$executeRaw`ALTER TABLE ledger_heads DISABLE TRIGGER USER`
      await (typeof change === 'string' ? tx.$executeRawUnsafe(change) : change(tx))
      outcome = await look(tx).catch((error) => error.message)
      throw undo
    })
    .catch((error) => expect(error).toBe(undo))
  return outcome
}

/** Rewrites an entry, and mends the hashes from it to `last`. */
const rewrite =
  (seq, last, change = "at = at + interval '1 second'") =>
  async (tx) => {
    await tx.$executeRawUnsafe(`UPDATE ledger SET ${change} WHERE seq = ${seq}`)
    const entries = await selectEntries(tx, Prisma.sql`seq BETWEEN ${seq} AND ${last}`)
    let previous = entries[0].prev_hash
    for (const entry of entries) {
      const hash = entryHash(entry, previous)
      await tx.$executeRaw`UPDATE ledger SET prev_hash = ${previous}, entry_hash = ${hash} WHERE seq = ${entry.seq}`
      previous = hash
    }
  }

const signAsStranger = async (tx) => {
  const envelope = await sealed(signerNamed('stranger'), LEDGER_HEAD, (await listHeads(tx))[2].ledger_head)
  await tx.ledgerHead.update({ where: { runId: 3 }, data: { envelope } })
}

const ROUTES = {
  '/api/bureau-key': getKeySet,
  '/api/v1/bureau/heads': getHeads,
  '/api/v1/bureau/hashes': getHashes,
}

/** The public routes on loopback, with two heads to a page. */
async function publish(bureau, alter = (answer) => answer) {
  const port = await serve(async ({ url }) => {
    url.searchParams.set('limit', '2')
    const response = await ROUTES[url.pathname](bureau, new Request(url))
    return alter({ headers: Object.fromEntries(response.headers), text: await response.text() }, url)
  })
  return `http://127.0.0.1:${port}`
}

const auditInPublic = async (db, options) => auditPublicly(http, await publish({ ...shared, db }), options)

test('a whole ledger passes both audits', async () => {
  const heads = { heads: 3, latest: { head: { run: 3, seq: 7 } } }
  expect(await auditInPublic(shared.db)).toMatchObject(heads)
  expect(await auditBureau(shared.db)).toMatchObject({
    ...heads,
    entries: 8,
    texts: { verified: 3, removed: 0 },
    submissions: { verified: 3, removed: 0, smart_wallet: 0 },
  })
})

test('a run signs once, and its head is as documented', async () => {
  const { db, config } = shared
  await Promise.all([1, 3, 3].map((id) => signHead(db, config, { id })))
  const [, second, third, ...more] = (await listHeads(db)).map(({ ledger_head }) => ledger_head)
  const hashes = (await selectEntries(db, Prisma.sql`seq BETWEEN 5 AND 7`)).map((entry) => entry.entry_hash)
  expect(more).toEqual([])
  expect(third).toEqual({
    bureau: config.publicUrl,
    run: 3,
    seq: 7,
    entry_hash: hashes[2],
    issued_at: expect.any(String),
    prev_head: textDigest(taggedText('assay-ledger-head-v1', second)),
    hashes_digest: textDigest(`${hashes.join('\n')}\n`),
  })
})

const entry = (set, seq) => `UPDATE ledger SET ${set} WHERE seq = ${seq}`
const submission = (set, seq) => `UPDATE signed_submissions SET ${set} WHERE first_seq = ${seq}`

describe('the audit names', () => {
  test.each([
    [
      'changed contents',
      entry(`detail = detail || '{"transport": "TIMEOUT"}'`, 3),
      'entry 3: its hash is not',
    ],
    ['the earlier of two', "UPDATE ledger SET subject = 'b.test' WHERE seq IN (2, 6)", 'entry 2: its hash'],
    ['an impossible time', entry("at = 'infinity'", 5), 'entry 5: its hash is not'],
    ['a rehashed entry', rewrite(5, 5), 'entry 6: it does not link'],
    ['a rehashed entry of no form', rewrite(1, 1, "detail = 'null'"), 'entry 1: it is not in the form'],
    ['an entry before the first', entry('seq = 0', 8), 'entry 0: it stands where entry 1 should'],
    ['a changed event', entry("event = replace(event, 'OK', 'FAILED')", 2), 'entry 2: its event column'],
    ['a changed party', entry('party = NULL', 2), 'entry 2: its party column'],
    ['a changed end', entry('ended_at = now()', 2), 'entry 2: its ended_at column'],
    ['a freed ceiling', entry('is_scored = false', 8), 'entry 8: its is_scored column'],
    ['a cut that only a submission shows', 'DELETE FROM ledger WHERE seq = 8', 'entry 8: it is missing'],
    ['a changed text', `UPDATE ledger_texts SET text = 'No' WHERE text = '${GROUND}'`, 'entry 4: the text'],
    [
      'a lost submission',
      'DELETE FROM signed_submissions WHERE first_seq = 2',
      'entry 2: its signed submission',
    ],
    ['a moved submission', submission('last_seq = 3', 2), 'entry 4: its signed submission is stored against'],
    ['a changed submission', submission("text = text || ' '", 2), "entry 2: its submission's key or text"],
    [
      'a bad signature',
      submission(`signature = '${'A'.repeat(86)}=='`, 1),
      "entry 1: its submission's signature",
    ],
  ])('%s', async (_, change, fault) => {
    expect(await tampered(change, auditBureau)).toContain(fault)
  })
})

describe('both audits name', () => {
  const earlier = `jsonb_set(envelope, '{ledger_head,issued_at}', '"2020-01-01T00:00:00.000Z"')`
  test.each([
    ['a gap', 'DELETE FROM ledger WHERE seq = 6', 'entry 6: it is missing, and the next is entry 7'],
    ['a cut tail', 'DELETE FROM ledger WHERE seq > 5', 'entry 6: it is missing, though run 3 signed'],
    ['a rehashed chain', rewrite(6, 8), 'entries 5 to 7: their hashes are not those that run 3 signed'],
    ['a dropped head', 'DELETE FROM ledger_heads WHERE run_id = 2', 'head 2: the head that it follows'],
    ['a dropped first head', 'DELETE FROM ledger_heads WHERE run_id = 1', 'head 1: the head that it follows'],
    [
      'a changed head',
      `UPDATE ledger_heads SET envelope = ${earlier} WHERE run_id = 3`,
      'head 3: the signature',
    ],
    ["a stranger's head", signAsStranger, /head 3: its key, \w+, is not in the key set/],
  ])('%s', async (_, change, fault) => {
    expect(await tampered(change, auditBureau)).toMatch(fault)
    expect(await tampered(change, auditInPublic)).toMatch(fault)
  })

  test('a dropped last head, to whoever kept it', async () => {
    const keptHead = headDigest((await listHeads(shared.db))[2].ledger_head)
    for (const audit of [auditBureau, auditInPublic]) {
      expect(await audit(shared.db, { keptHead })).toMatchObject({ heads: 3 })
      const drop = 'DELETE FROM ledger_heads WHERE run_id = 3'
      expect(await tampered(drop, (tx) => audit(tx, { keptHead }))).toContain('is not among them')
    }
  })
})

test('the public audit finds one changed hash between two heads', async () => {
  expect(await tampered(entry("entry_hash = 'other'", 2), auditInPublic)).toContain('entries 1 to 4')
})

test('the public audit takes up a download that stops, and says when a site is no bureau', async () => {
  const cutShort = (answer, url) =>
    url.pathname.endsWith('hashes') ? { text: answer.text.slice(0, 200) } : answer
  expect(await auditPublicly(http, await publish(shared, cutShort))).toMatchObject({ heads: 3 })
  for (const [answer, problem] of [
    [{ text: '<html>' }, 'did not answer as an Assay bureau does'],
    [{ status: 429 }, 'answered HTTP 429'],
    ['drop', 'Could not read'],
  ])
    await expect(auditPublicly(http, await publish(shared, () => answer))).rejects.toThrow(problem)
})

test('the hashes start where they are asked to', async () => {
  const from = async (seq) => (await getHashes(shared, new Request(`http://bureau.test/?from=${seq}`))).text()
  expect(await from(8)).toBe(`${JSON.stringify(await readHead(shared.db))}\n`)
  expect(await from(Number.MAX_SAFE_INTEGER)).toBe('')
  for (const seq of [0, 1.5, '1e30', 'x']) await expect(from(seq)).rejects.toMatchObject({ status: 400 })
})

test("a wallet's signature that fails offline is counted as not checked", async () => {
  const { submissions } = await tampered(submission("signature = '0x1234'", 8), auditBureau)
  expect(submissions).toEqual({ verified: 2, removed: 0, smart_wallet: 1 })
})

test('heads of a revoked key count once a later head vouches for them, in a chain of several pages', async () => {
  const bureau = await openLedger()
  const { db, config } = bureau
  await rotateKey(db, config)
  await revokeKey(db, (await listKeys(db))[1].kid)
  expect(await auditBureau(db)).toMatchObject({ heads: 3, latest: null })
  await expect(auditPublicly(http, await publish(bureau))).rejects.toThrow('no later head vouches')

  await bureau.write(...Array.from({ length: 5100 }, night))
  await Promise.all([4, 4].map((id) => signHead(db, config, { id })))
  const heads = { heads: 4, latest: { head: { seq: 5108 } } }
  expect(await auditBureau(db)).toMatchObject({ ...heads, entries: 5108 })
  expect(await auditPublicly(http, await publish(bureau))).toMatchObject(heads)
})

test('an entry is corrected once, and text is removed, with the audit still passing', async () => {
  const { db, now } = await openLedger()
  const correct = (seq) => correctEntry(db, { seq, reason: 'duplicate', note: 'Sent twice' }, now())
  const [first, second] = (await Promise.allSettled([correct(2), correct(2)])).sort((one, other) =>
    one.status.localeCompare(other.status),
  )
  expect(first.value).toMatchObject({
    seq: 9,
    action: 'corrected',
    detail: { entry: 2, reason: 'duplicate' },
  })
  expect(second.reason.message).toBe('Entry 9 has corrected entry 2 already.')
  await expect(correct(1)).rejects.toThrow('Only these can be corrected')
  await expect(correct(9)).rejects.toThrow('Only these can be corrected')
  await expect(correct(10)).rejects.toThrow('no entry 10')

  await expect(removeTexts(db, 2)).rejects.toThrow('no free text')
  expect(await removeTexts(db, 4)).toEqual({ texts: 1, submissions: 1 })
  expect(await removeTexts(db, 4)).toEqual({ texts: 0, submissions: 0 })
  for (const seq of [8, 9]) expect(await removeTexts(db, seq)).toEqual({ texts: 1, submissions: 0 })
  const left = await readTexts(db, [PROMISE, GROUND, NOTE, 'Sent twice'].map(textDigest))
  expect([...left.values()]).toEqual([PROMISE])
  expect(await db.signedSubmission.count({ where: { text: { contains: GROUND } } })).toBe(0)
  expect(await auditBureau(db)).toMatchObject({
    entries: 9,
    texts: { verified: 1, removed: 3 },
    submissions: { verified: 2, removed: 1 },
  })
})
