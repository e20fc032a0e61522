import { beforeAll, describe, expect, it, vi } from 'vitest'
import { exportSnapshot } from '@/cli/commands/export'
import { BASE } from '@/lib/core/networks'
import { Prisma } from '@/lib/db/client'
import { listKeys } from '@/lib/signing/bureau-keys'
import { temporaryFolder } from '@/test/clean-up'
import { correct, writeCase } from '@/test/database-corrections'
import { Site } from '@/test/database-site'
import { nightOf, World } from '@/test/database-world'
import { runVerify } from '@/test/verify'
import { dropExpired, probeDaysOf, pruneSomeProbes } from './prune'
import { expireTransfers } from './transfers'

/** The last run of the history. Run N is of night N - 1, and the first is a real one. */
const LAST = 400
const HISTORIES = {
  'http://solid.test/paid': "'ok'",
  'http://solid.test/gone': "'not_found'",
  'http://flaky.test/paid': "CASE WHEN id % 7 = 0 THEN 'timeout' ELSE 'ok' END",
  'http://gated.test/paid': "CASE WHEN id < 30 THEN 'ok' WHEN id < 35 THEN 'timeout' ELSE 'auth' END",
  'http://dead.test/paid': "CASE WHEN id < 20 THEN 'ok' ELSE 'connection' END",
}
const [SOLID, , FLAKY, , DEAD] = Object.keys(HISTORIES)
let [whole, pruned] = []

async function idOf({ db }, href) {
  return (await db.endpoint.findFirstOrThrow({ where: { href } })).id
}

async function runsOf(world, href) {
  const probes = await world.db.probe.findMany({ where: { endpoint: { href } }, orderBy: { runId: 'asc' } })
  return probes.map(({ runId }) => runId)
}

/** Over a year of evidence. Each confirmed probe of the solid route has an observation of its own. */
async function withHistory(env) {
  const world = await World.create(env)
  const { db } = world
  world.list(...Object.keys(HISTORIES))
  await world.run()
  await db.$executeRaw`
    INSERT INTO runs (as_of, backdated, driver, published_at, summary)
    SELECT as_of + night * interval '1 day', true, driver, published_at, summary FROM runs, generate_series(1, ${LAST - 1}::int) AS night`
  await db.$executeRaw`
    INSERT INTO observations SELECT 'seen-' || id, (SELECT body FROM observations ORDER BY hash LIMIT 1) FROM runs WHERE id > 1`
  for (const [href, reason] of Object.entries(HISTORIES)) {
    const seen = href === SOLID ? "'seen-' || id" : "'seen-5'"
    await db.$executeRawUnsafe(`
      INSERT INTO probes (endpoint_id, run_id, verdict, reason, detail, latency_ms, excerpt, curl, warnings, observation_hash, probed_at)
      SELECT ${await idOf(world, href)}, id, CASE why WHEN 'ok' THEN 'confirmed' WHEN 'auth' THEN 'gated' ELSE 'down' END,
        why, '', 50, '', '', '{}', CASE why WHEN 'ok' THEN ${seen} END, as_of
      FROM runs, LATERAL (SELECT ${reason} AS why) AS ended WHERE id > 1`)
  }
  const onFlaky = async (runId) => ({ kind: 'probe', endpointId: await idOf(world, FLAKY), runId })
  await correct(db, 'flaky.test', await onFlaky(14))
  await correct(db, 'flaky.test', await onFlaky(399))
  await writeCase(db, 'flaky.test', await onFlaky(21), 'rejected')
  await db.reply.create({
    data: { subject: 'flaky.test', target: `probe:${await idOf(world, FLAKY)}:28`, accountId: '' },
  })
  const dossier = await db.dossier.create({ data: { key: 'index', endpointId: await idOf(world, SOLID) } })
  const blank = {
    envelope: '',
    cause: 'index',
    contentHash: '',
    ruleset: '',
    title: '',
    searchText: '',
    isComplete: true,
  }
  await db.audit.create({
    data: { ...blank, dossierId: dossier.id, issuedAt: nightOf(49), publishAt: nightOf(49) },
  })
  world.sites['gated.test'] = () => ({ status: 401 })
  world.sites['dead.test'] = () => ({ status: 500 })
  return world
}

beforeAll(async () => {
  whole = await withHistory({})
  await whole.db.instance.updateMany({ data: { keepsAllProbes: true } })
  pruned = await withHistory({
    ASSAY_KEEP_PROBES_DAYS: '90',
    ASSAY_KEEP_SNAPSHOTS_DAYS: '500',
    ASSAY_KEEP_TRANSFERS_DAYS: '60',
  })
  // The second night is rated from what the first has left.
  for (const night of [LAST, LAST + 1])
    for (const world of [whole, pruned]) await world.run({ at: nightOf(night) })
})

describe('a run that follows pruning', () => {
  it('gives the ratings, scorecards and checks that it would have without', async () => {
    const figuresOf = async (world) => {
      const { services, endpoints } = await world.published()
      const site = await Site.open({}, world)
      const checks = []
      for (const url of Object.keys(HISTORIES))
        checks.push((await site.call('POST /api/v1/check', { body: { url } })).data)
      return { services, endpoints, checks }
    }
    const expected = await figuresOf(whole)
    expect(expected.services.map(({ tier }) => tier).sort()).toEqual(['failing', 'gated', 'live', 'reliable'])
    expect(expected.checks.map(({ decision }) => decision)).toHaveLength(5)
    expect(await figuresOf(pruned)).toEqual(expected)
    expect(await pruned.db.probe.count()).toBeLessThan((await whole.db.probe.count()) / 2)
  })

  it('verifies', async () => {
    const [out, [{ key }]] = [await temporaryFolder(), await listKeys(pruned.db)]
    const log = vi.spyOn(console, 'log').mockImplementation(() => {})
    await exportSnapshot(pruned.config, { out }).finally(() => log.mockRestore())
    expect((await runVerify(out, { key })).code).toBe(0)
  })
})

describe('pruning', () => {
  it('keeps what a case, a reply, an audit or a quote cites, and the last confirmed', async () => {
    const oldOf = async (href) => (await runsOf(pruned, href)).filter((run) => run < 200)
    // With each failure comes the success before it, which says how its night is read.
    expect(await oldOf(FLAKY)).toEqual([1, 13, 14, 20, 21, 27, 28])
    expect(await oldOf(SOLID)).toEqual([1, 50])
    // The next change is told against its last nine quotes.
    expect(await oldOf(DEAD)).toEqual([1, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20])
  })

  it('deletes the observations that nothing names, and no others', async () => {
    const hashes = (await pruned.db.observation.findMany()).map(({ hash }) => hash)
    expect(['seen-5', 'seen-6', 'seen-50', 'seen-300'].filter((hash) => hashes.includes(hash))).toEqual([
      'seen-5',
      'seen-50',
      'seen-300',
    ])
    expect(await pruned.db.observation.count({ where: { probes: { none: {} } } })).toBe(0)
  })

  it('says what has gone', async () => {
    const [site, id] = [await Site.open({}, pruned), await idOf(pruned, DEAD)]
    const { headers } = await site.call(`GET /api/v1/endpoints/${id}/probes`)
    expect(Number(headers.get('x-pruned-count'))).toBe(LAST + 2 - Number(headers.get('x-total-count')))
    const body = {
      subject: 'dead.test',
      target: `probe:${id}:35`,
      text: 'That night was your fault, not ours.',
    }
    expect(
      await site.call('POST /api/v1/replies', { as: await site.owner('dead.test'), body }),
    ).toMatchObject({
      status: 404,
      detail: expect.stringMatching(/^No probe of that run is kept\. \d+ probes .* none later than 2026-08-/),
    })
  })

  it('deletes nothing when repeated, or once a later run has begun', async () => {
    const counts = () => Promise.all([whole, pruned].map(({ db }) => db.probe.count()))
    const before = await counts()
    expect(
      await pruneSomeProbes(pruned.db, pruned.config, { id: LAST + 2, asOf: nightOf(LAST + 1) }, ''),
    ).toBe('solid.test')
    expect(
      await pruneSomeProbes(whole.db, pruned.config, { id: LAST + 1, asOf: nightOf(LAST) }, ''),
    ).toBeNull()
    expect(await counts()).toEqual(before)
  })

  it('leaves an upgraded database whole until its operator sets a time', async () => {
    expect(await runsOf(whole, SOLID)).toHaveLength(LAST + 2)
    const days = [
      probeDaysOf(whole.db, whole.config),
      probeDaysOf(whole.db, pruned.config),
      probeDaysOf(pruned.db, whole.config),
    ]
    expect(await Promise.all(days)).toEqual([null, 90, 180])
  })

  it.each([
    ['an old probe outside pruning', 'off', 'DELETE FROM probes WHERE run_id = 2', 'append-only'],
    ['a probe of 90 days ago', 'on', `DELETE FROM probes WHERE run_id = ${LAST + 2 - 90}`, 'within 90 days'],
    ['a change', 'on', "UPDATE probes SET reason = 'ok' WHERE run_id = 2", 'append-only'],
    ['a truncation', 'on', 'TRUNCATE probes', 'append-only'],
    ['an observation that is named', 'on', "DELETE FROM observations WHERE hash = 'seen-5'", 'foreign key'],
  ])('is held in by the database, which refuses %s', async (_, setting, sql, message) => {
    const attempt = whole.db.$transaction(async (tx) => {
      await tx.$executeRawUnsafe(`SET LOCAL assay.pruning = '${setting}'`)
      await tx.$executeRawUnsafe(sql)
    })
    await expect(attempt).rejects.toThrow(message)
  })
})

describe('the other settings', () => {
  it("keep a run's files for as long as they say", async () => {
    const hasFirst = async ({ db }) => (await db.snapshotPiece.count({ where: { runId: 1 } })) > 0
    expect([await hasFirst(whole), await hasFirst(pruned)]).toEqual([false, true])
    const { data } = await (await Site.open({}, pruned)).call('GET /api/v1/runs/1')
    expect(data.filesKeptUntil).toBe(nightOf(500).toISOString())
  })

  it('keep transfers longer where no rating reads them', async () => {
    const { db, config } = pruned
    const transfer = { network: BASE, index: 0, position: 1, sender: 'a', recipient: 'b', amount: 5 }
    const ofNight = (night) => ({ ...transfer, transaction: `${night}`, at: nightOf(night) })
    await db.transfer.createMany({ data: [10, 50, 60, 90].map(ofNight) })
    const held = async (table) =>
      (await table.findMany({ orderBy: { at: 'asc' } })).map(({ transaction }) => transaction)

    await expireTransfers(db, Prisma.sql`DELETE FROM transfers WHERE at <= ${nightOf(70)}`, {
      asOf: nightOf(100),
      keptDays: 60,
    })
    expect([await held(db.transfer), await held(db.expiredTransfer)]).toEqual([['90'], ['50', '60']])
    await dropExpired(db, config, { id: LAST + 2, asOf: nightOf(115) })
    expect(await held(db.expiredTransfer)).toEqual(['60'])
  })
})
