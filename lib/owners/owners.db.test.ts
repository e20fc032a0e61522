import { beforeAll, describe, expect, it, vi } from 'vitest'
import { enrol, readCapabilities, withdraw } from '@/components/dashboard/bureau-acts'
import { provenanceOf } from '@/lib/api/labels'
import { declaredSchema } from '@/lib/api/owners/schemas'
import { MINUTE_MS } from '@/lib/core/time'
import { OWNER_LIMITS } from '@/lib/policy/owners'
import { probeListed } from '@/lib/probes/probe-listed'
import { enrolmentText, excerptText } from '@/lib/protocols/reputation/messages'
import {
  listClaimedServices,
  listOwnCases,
  listRepositories,
  listUnprovenClaims,
  loadHolder,
} from '@/lib/queries/dashboard'
import { latestEdition } from '@/lib/queries/edition'
import { auditBureau } from '@/lib/reputation/audit'
import { requireBoundKey } from '@/lib/reputation/identity'
import { signerNamed } from '@/test/database-bureau'
import { signedAct } from '@/test/database-parties'
import { Site } from '@/test/database-site'
import { PAYMENT_REQUIRED } from '@/test/database-world'
import { loadDeclared } from './declared'
import { loadEnrolment } from './enrolment'

const TENANT = 'shared.hosting.test~ann~tools'
const PLATFORM = Array.from({ length: 7 }, (_, index) => `platform-${index}.test`)
const addressOf = (number: number) => `0x${number.toString(16).padStart(40, 'a')}`

let site: Site
let wallets = 1000

const holderOf = (service: string) => site.owner(service, addressOf(wallets++))
const endpointAt = async (href: string) => (await site.db.endpoint.findFirstOrThrow({ where: { href } })).id
const setState = ({ id }, data) => site.db.proof.updateMany({ where: { accountId: id }, data })

beforeAll(async () => {
  site = await Site.open()
  const routes = (host, ...paths) => paths.map((path) => `http://${host}/${path}`)
  site.world.list(
    ...routes('shop.test', 'paid/a', 'paid/b', 'gone'),
    ...routes('pair.test', 'paid/a', 'paid/b'),
    ...routes('many.test', 'paid/1', 'paid/2', 'paid/3', 'paid/4', 'paid/5', 'gone'),
    ...routes('broken.test', 'gone'),
    ...routes('shared.hosting.test', '@ann/tools/paid'),
    ...PLATFORM.flatMap((host) => routes(host, 'paid')),
  )
  await site.world.run()
})

describe('a power', () => {
  it.each([
    ['PUT', 'profile', { displayName: 'Mine' }],
    ['POST', 'test-wallets', { address: addressOf(1) }],
    ['DELETE', `test-wallets/${addressOf(1)}`, undefined],
    ['POST', 'keys', { key: signerNamed('thief').key }],
  ])('is needed to %s %s', async (method, part, body) => {
    const lapsed = await site.owner('shop.test')
    await setState(lapsed, { state: 'lapsed' })
    const codeFor = async (as, id = 'shop.test') =>
      (await site.call(`${method} /api/v1/services/${id}/${part}`, { as, body })).code
    expect(await codeFor(null)).toBe('not_signed_in')
    expect(await codeFor(await site.owner('pair.test'))).toBe('not_owner')
    expect(await codeFor(await holderOf('shop.test'))).toBe('needs_control')
    expect(await codeFor(lapsed)).toBe('proof_lapsed')
    expect(await codeFor(lapsed, 'nul%00.test')).toBe('not_found')
  })
})

describe('a profile', () => {
  const save = (as, body, id = 'shop.test') => site.call(`PUT /api/v1/services/${id}/profile`, { as, body })

  it('is taken as pasted, stored once, and shown while its proof stands', async () => {
    const owner = await site.owner('shop.test')
    const body = {
      displayName: ' <b>Shop</b> ',
      website: '<Shop.example/a>',
      documentation: ' ',
      contact: 'Al <al@shop.example>',
    }
    const [first, second] = await Promise.all([save(owner, body), save(owner, body, 'SHOP.test')])
    expect(first.data).toMatchObject({
      displayName: '<b>Shop</b>',
      description: null,
      website: 'https://shop.example/a',
      documentation: null,
      contact: 'mailto:al@shop.example',
    })
    expect(second.data).toEqual(first.data)
    expect(await site.db.profile.count()).toBe(1)
    expect((await loadDeclared(site.db, 'shop.test')).profile).toEqual(first.data)
    await setState(owner, { state: 'lapsed' })
    expect((await loadDeclared(site.db, 'shop.test')).profile).toBeNull()
  })

  it('is cleared by an empty one', async () => {
    const owner = await site.owner('pair.test')
    const { data } = await save(owner, { contact: 'https://social.example/@al?tab=1' }, 'pair.test')
    expect(data.contact).toBe('https://social.example/@al?tab=1')
    await save(owner, {}, 'pair.test')
    expect((await loadDeclared(site.db, 'pair.test')).profile).toBeNull()
  })

  it.each([
    ['website must be an http or https address', { website: 'javascript:alert(1)' }],
    ['documentation must be an http or https address', { documentation: 'ftp://shop.example' }],
    ['contact must be a mail or web address', { contact: 'data:text/html,a@b.example' }],
    ['website must be at most 200 characters', { website: `shop.example/${'a'.repeat(200)}` }],
    ['description must be at most 400 characters', { description: 'a'.repeat(401) }],
    ['category is not a known member', { category: 'finance' }],
  ])('is refused where %s', async (cause, body) => {
    const { status, detail } = await save(await site.owner('shop.test'), body)
    expect([status, detail]).toEqual([422, expect.stringContaining(cause)])
  })
})

describe('a retirement', () => {
  const retire = (as, id, body = {}) => site.call(`PUT /api/v1/endpoints/${id}/retirement`, { as, body })
  const restore = (as, id) => site.call(`DELETE /api/v1/endpoints/${id}/retirement`, { as })

  it('is made once by the owner, stops probes, and can be undone', async () => {
    const [owner, id] = [await site.owner('shop.test'), await endpointAt('http://shop.test/gone')]
    expect((await retire(await holderOf('shop.test'), id)).code).toBe('needs_control')
    const twice = await Promise.all([1, 2].map(() => retire(owner, id, { note: 'Moved to /paid' })))
    expect(twice[1].data).toEqual(twice[0].data)
    expect((await loadDeclared(site.db, 'shop.test')).retiredRoutes).toEqual([twice[0].data])
    expect(await probeListed(site.bureau, id)).toBeNull()

    expect((await restore(await site.owner('pair.test'), id)).code).toBe('not_owner')
    expect((await restore(owner, id)).status).toBe(204)
    expect((await probeListed(site.bureau, id)).reason).toBe('not_found')
    expect(await site.db.retirement.findMany({ where: { endpointId: id } })).toMatchObject([
      { isInForce: null },
    ])
  })

  it('needs another route that works', async () => {
    const refusal = await retire(await site.owner('broken.test'), await endpointAt('http://broken.test/gone'))
    expect(refusal).toMatchObject({ code: 'no_working_route', detail: expect.stringContaining('robots.txt') })

    const owner = await site.owner('shop.test')
    const ids = await Promise.all(['a', 'b'].map((name) => endpointAt(`http://shop.test/paid/${name}`)))
    const atOnce = await Promise.all(ids.map((id) => retire(owner, id)))
    expect(atOnce.map(({ status }) => status).sort()).toEqual([200, 409])
  })
})

it('keeps a bounded list of test wallets, as pasted', async () => {
  const as = await site.owner('pair.test')
  const path = '/api/v1/services/pair.test/test-wallets'
  const add = (address) => site.call(`POST ${path}`, { as, body: { address } })
  const solana = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v'
  expect((await add(`https://explorer.solana.com/address/${solana}`)).data.address).toBe(solana)
  expect((await add('0x123')).detail).toBe('address must be an EVM or Solana address.')

  const added = await Promise.all(
    Array.from({ length: OWNER_LIMITS.testWallets }, (_, n) => add(addressOf(n + 256))),
  )
  expect(added.flatMap(({ code }) => code ?? [])).toEqual(['too_many_test_wallets'])
  expect((await add(solana)).status).toBe(201)

  expect((await site.call(`DELETE ${path}/${solana}`, { as })).status).toBe(204)
  expect((await loadDeclared(site.db, 'pair.test')).testWallets).toHaveLength(OWNER_LIMITS.testWallets - 1)
  await add(solana)
  expect((await loadDeclared(site.db, 'pair.test')).testWallets).toHaveLength(OWNER_LIMITS.testWallets)
})

describe('a re-test', () => {
  const ask = (as, id, body = {}) => site.call(`POST /api/v1/services/${id}/retests`, { as, body })
  const askLater = (...args: Parameters<typeof ask>) => {
    site.bureau.wait({ ms: MINUTE_MS })
    return ask(...args)
  }

  it('is made once, of a few routes with the failing first', async () => {
    const owner = await site.owner('many.test')
    const [made, repeated] = (await Promise.all([1, 2].map(() => ask(owner, 'many.test')))).sort(
      (one, other) => one.status - other.status,
    )
    expect(repeated).toMatchObject({ status: 409, retestId: made.data.id })
    expect(made.data.results.map(({ reason }) => reason)).toEqual(['not_found', 'ok', 'ok', 'ok', 'ok'])
    expect((await site.call('GET /api/v1/services/many.test/retests')).data).toEqual([made.data])
    const declared = await loadDeclared(site.db, 'many.test')
    expect(declaredSchema.parse(declared).latestRetest).toEqual(made.data)
    expect(provenanceOf(declaredSchema)['profile.website']).toBe('declared')
  })

  it("honours robots.txt, and probes no other service's route", async () => {
    const owner = await site.owner('pair.test')
    site.world.sites['pair.test'] = () => ({ text: 'User-agent: *\nDisallow: /' })
    site.world.asked.length = 0
    const foreign = { endpointId: await endpointAt('http://many.test/gone') }
    expect((await ask(owner, 'many.test')).code).toBe('not_owner')
    expect((await ask(owner, 'pair.test', foreign)).code).toBe('nothing_to_test')
    const { data } = await ask(owner, 'pair.test', {
      endpointId: await endpointAt('http://pair.test/paid/b'),
    })
    expect(data.results).toMatchObject([{ url: 'http://pair.test/paid/b', reason: 'robots_rule' }])
    expect(site.world.asked.map(({ url }) => url.href)).toEqual(['http://pair.test/robots.txt'])
  })

  it('is limited for each role, and moves no rating', async () => {
    const [owner, holder] = [await site.owner('broken.test'), await holderOf('broken.test')]
    const [before, probes] = [site.world.sites['broken.test'], await site.db.probe.count()]
    site.world.sites['broken.test'] = ({ url }) => (url.pathname === '/gone' ? PAYMENT_REQUIRED : undefined)
    for (const as of [holder, owner]) {
      for (let turn = 0; turn < OWNER_LIMITS.retestsPerDay; turn++)
        expect((await askLater(as, 'broken.test')).data.results).toMatchObject([{ verdict: 'confirmed' }])
      expect((await askLater(as, 'broken.test')).status).toBe(429)
    }
    expect(await site.db.probe.count()).toBe(probes)
    site.world.sites['broken.test'] = before
    await site.world.run()
    const { data } = await site.call('GET /api/v1/services/broken.test')
    expect(data).toMatchObject({ tier: 'unrated', uptime: { confirmed: 0, counted: 2 } })
  })

  it('is limited for each account', async () => {
    const platform = await holderOf(PLATFORM[0])
    const { id: _, ...proof } = await site.db.proof.findFirstOrThrow({ where: { accountId: platform.id } })
    await site.db.proof.createMany({ data: PLATFORM.slice(1).map((subject) => ({ ...proof, subject })) })
    const refusals = []
    for (const host of [...PLATFORM, ...PLATFORM, ...PLATFORM])
      refusals.push((await askLater(platform, host)).detail)
    expect(refusals.filter(Boolean)).toEqual([
      expect.stringContaining('An account may ask for 20 re-tests a day'),
    ])
  })
})

describe('a named key', () => {
  async function name(as, id, label) {
    site.bureau.wait({ ms: 1000 })
    const signer = signerNamed(label)
    await site.call(`POST /api/v1/services/${id}/keys`, { as, body: { key: signer.key } })
    return { id, ...signer }
  }
  const enrolWith = async (agent, more = {}) =>
    site.call('POST /api/v1/bureau/enrolments', {
      body: await signedAct(site.bureau, agent, enrolmentText, { capabilities: ['search'], ...more }),
    })

  it("speaks for a tenant's own acts alone, while its proof stands", async () => {
    const owner = await site.owner(TENANT)
    const agent = await name(owner, TENANT, 'tenant')
    expect((await enrolWith(agent)).status).toBe(201)
    const { data } = await site.call(`GET /api/v1/services/${TENANT}/reputation/history`)
    expect(JSON.stringify(data)).toMatch(/"keySource":"proof:\d+:domain:/)
    const readExcerpt = async () =>
      site.call(`POST /api/v1/services/${TENANT}/reputation/excerpt`, {
        body: await signedAct(site.bureau, agent, excerptText),
      })
    expect((await readExcerpt()).entries.at(-1).action).toBe('enrolled')
    await expect(requireBoundKey(site.bureau, TENANT, agent.key)).rejects.toMatchObject({
      code: 'no_own_host',
    })
    expect((await enrolWith({ ...agent, id: 'many.test' })).code).toBe('unbound_key')

    await setState(owner, { state: 'lapsed' })
    expect((await readExcerpt()).status).toBe(403)
    site.bureau.wait({ ms: 1000 })
    await setState(owner, { state: 'verified', verifiedAt: site.bureau.now() })
    expect((await readExcerpt()).status).toBe(403)
  })

  it('gives way to newer ones', async () => {
    const owner = await site.owner('many.test')
    const agents = []
    for (let count = 0; count <= OWNER_LIMITS.keys; count++)
      agents.push(await name(owner, 'many.test', `key ${count}`))
    expect((await enrolWith(agents[0])).code).toBe('unbound_key')
    expect((await enrolWith(agents[1])).status).toBe(201)
  })

  it("lets the dashboard amend and withdraw, keeping what its form doesn't show", async () => {
    const as = await site.owner('shop.test')
    const unseen = {
      promises: [{ id: 'fast', class: 'attested-only', text: 'Quick' }],
      competitors: ['rival.test'],
    }
    await enrolWith(await name(as, 'shop.test', 'program'), { capabilities: ['a, b'], ...unseen })
    vi.stubGlobal('fetch', async (path, { method, body }) => {
      site.bureau.wait({ ms: 1000 })
      const { status, ...answer } = await site.call(`${method} ${path}`, { as, body })
      return Response.json(answer, { status })
    })
    const subject = { service: 'shop.test', bureau: site.bureau.config.publicUrl }
    await enrol(subject, readCapabilities('a, b\r\n c, d,\n\nc', ['a, b']))
    await withdraw(subject)
    vi.unstubAllGlobals()
    expect(await loadEnrolment(site.bureau, 'shop.test')).toMatchObject({
      status: 'cooling_off',
      declaration: { capabilities: ['a, b', 'c', 'd'], ...unseen },
    })
    expect((await auditBureau(site.db)).entries).toBe(await site.db.ledgerEntry.count())
  })
})

it("lists an account's services a page at a time, apart from its other claims, and its cases", async () => {
  const { db } = site
  const [{ id: accountId }, other] = [await site.owner('shop.test'), await site.user()]
  const { id: _, ...proof } = await db.proof.findFirstOrThrow({ where: { accountId } })
  const states = {
    'many.test': 'verified',
    'pair.test': 'lapsed',
    'broken.test': 'withdrawn',
    'github.com/a/b': 'verified',
  }
  await db.proof.createMany({
    data: Object.entries(states).map(([subject, state]) => ({ ...proof, subject, state })),
  })
  const at = site.bureau.now()
  const opened = {
    kind: 'dispute',
    target: 'category',
    exhibit: {},
    remedy: {},
    state: 'open',
    openedAt: at,
    dueAt: at,
  }
  await db.case.createMany({
    data: [
      { ...opened, subject: 'shop.test', accountId: other.id, isWaiting: true },
      { ...opened, subject: 'broken.test', accountId, state: 'rejected' },
      { ...opened, subject: 'pair.test', accountId: other.id, isWaiting: true },
    ],
  })

  const [holder, all] = [await loadHolder(db, accountId), { offset: 0, limit: 10 }]
  const subjectsOf = (rows) => rows.map(({ subject }) => subject)
  expect(
    await listClaimedServices(db, await latestEdition(db), holder, { offset: 1, limit: 1 }),
  ).toMatchObject({
    total: 2,
    services: [{ id: 'shop.test', rating: { nextTier: 'reliable' }, proofs: [{ role: 'owner' }] }],
  })
  expect(subjectsOf((await listUnprovenClaims(db, accountId, all)).proofs)).toEqual(['pair.test'])
  expect(subjectsOf((await listRepositories(db, accountId, all)).proofs)).toEqual(['github.com/a/b'])
  expect(subjectsOf((await listOwnCases(db, holder, all, at)).cases)).toEqual(['shop.test', 'broken.test'])
})
