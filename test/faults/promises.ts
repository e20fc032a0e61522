// What must hold after any fault.
import { expect } from 'vitest'
import { auditBureau } from '@/lib/reputation/audit'
import { outcomeOf } from '@/lib/scoring/uptime'
import { PROBES_PART } from '@/lib/snapshots/files'
import { BUREAU_URL } from '../database-bureau'
import { runVerify } from '../verify'
import { SELLER } from './chain'
import { DEAD } from './internet'
import type { Scene } from './scene'
import type { Sighting } from './visitor'

/** A web process may go on serving an edition for this long after the next is published. */
const STALE_MS = 10_000

export interface Allowances {
  /** The database was down for longer than a request waits, so visitors may have been told 503. */
  wasLongOutage?: boolean
  /** We could reach nobody, so not even the dead service may be blamed. */
  wasOffline?: boolean
}

interface Aftermath extends Allowances {
  /** The run that was published when the fault began. */
  before: { id: number }
  sightings: Sighting[]
}

async function download({ sites }: Scene, runId: number, name: string): Promise<string> {
  const { status, text } = await sites.fetch(`/runs/${runId}/${name}`)
  expect(status, text).toBe(200)
  return text
}

async function expectRecomputable(scene: Scene, { id }): Promise<void> {
  const { db, sites } = scene
  const { key } = await db.bureauKey.findFirstOrThrow()
  const { code, text } = await runVerify(`${sites.urls[0]}/runs/${id}/data.json`, {
    key,
    bureau: BUREAU_URL,
  })
  expect(code, text).toBe(0)

  // That recomputes from the snapshot's own probes, which must then be the stored ones.
  const rows = (await download(scene, id, PROBES_PART))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const published = rows.flatMap(({ endpoints }) =>
    endpoints.flatMap((endpoint) => endpoint.probes.map((probe) => [endpoint.id, ...probe].join())),
  )
  const stored = await db.probe.findMany()
  expect(published.sort(), "the snapshot's probes").toEqual(
    stored
      .map(({ endpointId, runId, reason, latencyMs }) => [endpointId, runId, reason, latencyMs].join())
      .sort(),
  )
}

/** The scene's runs add up, so its shops become Reliable along the way. */
function working({ services }): string[] {
  return services.filter(({ tier }) => ['live', 'reliable'].includes(tier)).map(({ id }) => id)
}

async function expectNobodyBlamed(
  { db, internet }: Scene,
  run,
  [last, data],
  wasOffline: boolean,
): Promise<void> {
  const probes = await db.probe.findMany({ where: { runId: run.id }, include: { endpoint: true } })
  const blamed = probes.filter(({ reason }) => outcomeOf(reason) === 'down')
  const describe = ({ endpoint, reason, detail }) => `${endpoint.href}: ${reason} ${detail}`
  expect(
    blamed.filter(({ endpoint }) => wasOffline || endpoint.host !== DEAD).map(describe),
    'blamed',
  ).toEqual([])
  expect(probes, 'a probe of each endpoint').toHaveLength(data.endpoints.length)
  const facts = await db.$queryRaw`
    SELECT subject FROM ledger WHERE action = 'fact' AND detail->>'transport' <> 'OK' AND subject <> ${DEAD}`
  expect(facts, 'blamed in the ledger').toEqual([])

  expect(working(last), 'services with a tier to lose').not.toHaveLength(0)
  expect(working(data), 'tiers').toEqual(expect.arrayContaining(working(last)))
  expect(
    await db.listing.findMany({ where: { delistedAt: { not: null }, skipReason: null } }),
    'delisted',
  ).toEqual([])
  expect(
    await db.proof.findMany({ where: { OR: [{ state: { not: 'verified' } }, { misses: { gt: 0 } }] } }),
    'claims',
  ).toEqual([])
  const { transfers } = data.wallets.find(({ address }) => address === SELLER)
  expect(transfers.count ?? 0, 'sales').toBe(internet.chain.sales.filter((at) => at <= run.asOf).length)
}

/** By what a row records, not by the keys that its table would refuse. */
const ONCE_EACH = {
  probes: 'SELECT href, run_id FROM probes JOIN endpoints ON endpoints.id = endpoint_id',
  listings: 'SELECT feed, key FROM listings',
  transfers: 'SELECT transaction, sender, recipient FROM transfers',
  'ledger entries': "SELECT action, subject, detail->>'interaction_id' FROM ledger",
  audits: 'SELECT content_hash FROM audits',
  'audit jobs': 'SELECT content_hash FROM audit_jobs',
  payments: 'SELECT order_id FROM order_payments',
  disputes: "SELECT text FROM case_events WHERE type = 'opened'",
  replies: 'SELECT text FROM reply_versions',
  deliveries: 'SELECT type, at, facts FROM webhook_deliveries',
}

async function expectNothingDoubled({ db }: Scene): Promise<void> {
  for (const [name, rows] of Object.entries(ONCE_EACH))
    expect(
      await db.$queryRawUnsafe(`(${rows}) EXCEPT ALL (SELECT DISTINCT * FROM (${rows}) AS one)`),
      `doubled ${name}`,
    ).toEqual([])
  // It throws at the first fault in the chain, its heads or its signatures.
  expect((await auditBureau(db, {})).entries).toBe(await db.ledgerEntry.count())
}

async function expectNothingLost({ db, customers: { told }, internet, sites }: Scene): Promise<void> {
  const column = async (sql) => (await db.$queryRawUnsafe(sql)).map((row) => Object.values(row)[0])
  const kept = {
    disputes: await column('SELECT text FROM case_events'),
    replies: await column('SELECT text FROM reply_versions'),
    attestations: await column("SELECT detail->>'interaction_id' FROM ledger WHERE action = 'attested'"),
    paidOrders: await column('SELECT order_id FROM audit_jobs JOIN order_payments USING (order_id)'),
  }
  for (const [kind, acknowledged] of Object.entries(told)) {
    expect(acknowledged, kind).not.toHaveLength(0)
    expect(
      acknowledged.filter((one) => !kept[kind].includes(one)),
      `lost ${kind}`,
    ).toEqual([])
  }
  // Money that moved is credited even if its answer never came. Its buyer is watching the order.
  const uncredited = async () => {
    for (const { orderId } of await db.paymentAuthorization.findMany({ where: { state: 'pending' } }))
      await sites.fetch(`/api/v1/orders/${orderId}`)
    const { _sum } = await db.orderPayment.aggregate({ _sum: { amount: true } })
    return (await internet.chain.takings()) - BigInt(String(_sum.amount))
  }
  await expect.poll(uncredited, { interval: 500, message: 'lost payments' }).toBe(0n)
}

const ratingsOf = (services) => services.map(({ id, tier, trust }) => `${id} ${tier} ${trust.score}`).sort()

function shows({ what, text }: Sighting, edition): boolean {
  const { run, services } = edition.data
  if (what === 'data') return text === edition.text
  if (what === 'page') return working(edition.data).every((id) => text.includes(id))
  const shown = [JSON.parse(text).data].flat()
  const expected = what === 'table' ? services : services.filter(({ id }) => id === shown[0].id)
  return (
    shown.every(({ asOf }) => asOf === run.asOf) && String(ratingsOf(shown)) === String(ratingsOf(expected))
  )
}

function expectWholeEditions({ sightings, wasLongOutage }: Aftermath, [last, next]): void {
  const isRight = (seen: Sighting): boolean => {
    if (seen.status !== 200) return wasLongOutage && seen.status === 503 && seen.headers.has('retry-after')
    return shows(seen, next) || (shows(seen, last) && seen.askedAt < next.publishedAt.getTime() + STALE_MS)
  }
  const wrong = sightings.filter((seen) => !isRight(seen))
  expect(
    wrong.map(({ what, status, text }) => `${what} ${status} ${text.slice(0, 200)}`),
    'what visitors saw',
  ).toEqual([])
}

export async function expectPromisesKept(scene: Scene, aftermath: Aftermath): Promise<void> {
  const runs = await scene.db.run.findMany({
    where: { id: { gte: aftermath.before.id } },
    orderBy: { id: 'asc' },
  })
  expect(
    runs.map(({ publishedAt }) => publishedAt !== null),
    'one more run, published',
  ).toEqual([true, true])
  const editions = await Promise.all(
    runs.map(async ({ id, publishedAt }) => {
      const text = await download(scene, id, 'data.json')
      return { publishedAt, text, data: JSON.parse(text) }
    }),
  )
  await expectRecomputable(scene, runs[1])
  await expectNobodyBlamed(
    scene,
    runs[1],
    editions.map(({ data }) => data),
    aftermath.wasOffline,
  )
  await expectNothingLost(scene)
  await expectNothingDoubled(scene)
  expectWholeEditions(aftermath, editions)
}
