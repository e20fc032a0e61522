import { gzipSync } from 'node:zlib'
import dns from 'dns-packet'
import { beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { forgetExpired } from '@/lib/accounts/claims/forget'
import { recheckSome } from '@/lib/accounts/claims/nightly'
import { addDays, MINUTE_MS } from '@/lib/core/time'
import { storeListings } from '@/lib/ingest/store'
import { CLAIM_RULES } from '@/lib/policy/claims'
import { readRegistryEntry } from '@/lib/protocols/mcp/registry-entry'
import { BUREAU_URL } from '@/test/database-bureau'
import { Site } from '@/test/database-site'

const [RESOLVER, GITHUB, SHARED] = ['resolver.dns.test', 'raw.github.test', 'shared.hosting.test']
const FILE = '/.well-known/ai-agent.json'
const [SERVFAIL, NXDOMAIN, REFUSED] = [2, 3, 5]
const HOSTS = ['api.tides.test', 'www.tides.test', 'othertides.test', 'ann.vercel.app', 'vercel.app']

let site: Site
/** By name: answers, or a response code. */
let zone = {}
/** By URL. */
let files = {}
let runs = 1000

function resolve({ url }) {
  const { questions } = dns.decode(Buffer.from(url.searchParams.get('dns'), 'base64url'))
  const found = zone[questions[0].name] ?? NXDOMAIN
  const [flags, answers] = Array.isArray(found) ? [0, found] : [found, []]
  return { text: dns.encode({ type: 'response', flags, questions, answers }) }
}

function resolveInGzip(asked) {
  return { text: gzipSync(resolve(asked).text), headers: { 'content-encoding': 'gzip' } }
}

function list(name, url, repository?) {
  const server = { name, remotes: [{ url }], repository: { url: repository } }
  const listing = readRegistryEntry({ server }, url.includes('.test') ? 'sandbox' : 'live')
  return storeListings(site.db, { source: 'mcp-registry', feed: 'test', at: site.bureau.now() }, [listing])
}

beforeAll(async () => {
  site = await Site.open()
  for (const host of HOSTS) await list(host, `http://${host}/mcp`)
  await list('test.hosting/moon', `http://${SHARED}/@ann/moon/mcp`)
  await list('test.hosting/moons', `http://${SHARED}/@ann/moons/mcp`)
})

beforeEach(async () => {
  ;[zone, files] = [{}, {}]
  const serveFile = ({ url }) => (typeof files[url.href] === 'function' ? files[url.href]() : files[url.href])
  for (const host of [...HOSTS, SHARED, GITHUB]) site.world.sites[host] = serveFile
  site.world.sites[RESOLVER] = resolve
  site.world.isOffline = false
  site.bureau.wait({ ms: MINUTE_MS })
  await site.db.proof.deleteMany()
})

const claim = (body, as?, headers?) => site.call('POST /api/v1/claims', { body, as, headers })
const check = ({ id, as }) => site.call(`POST /api/v1/claims/${id}/checks`, { as })
const withdraw = ({ id, as }) => site.call(`DELETE /api/v1/claims/${id}`, { as })
const rowOf = ({ id }) => site.db.proof.findUnique({ where: { id } })
const text = (name, ...data) => ({ type: 'TXT', name, data })

async function pending(body = {}) {
  const as = await site.user()
  return { ...(await claim({ kind: 'domain', service: 'api.tides.test', ...body }, as)).data, as }
}

function publish(place) {
  if (place.kind === 'dns') zone[place.name] = [text(place.name, place.value)]
  else files[place.url] = { text: place.body }
}

/** Proven at its last place, which is a file, unless `at` names another. */
async function proven(body = {}, at = -1) {
  const made = await pending(body)
  publish(made.places.at(at))
  expect((await check(made)).data.state).toBe('verified')
  return made
}

async function night(days = 1, id = runs++) {
  await recheckSome(site.world.context(), { id, asOf: addDays(site.bureau.now(), days) })
}

describe('making a claim', () => {
  it('gives a newcomer an account, whose key is shown once and signs in', async () => {
    const made = await claim({ kind: 'domain', service: ' <HTTPS://API.tides.test:443/mcp> ' })
    expect(made).toMatchObject({ status: 201, data: { subject: 'api.tides.test', state: 'pending' } })
    const headers = { cookie: made.headers.get('set-cookie').split(';')[0] }
    const again = await claim(
      { kind: 'domain', service: `${BUREAU_URL}/services/api.tides.test` },
      null,
      headers,
    )
    expect(again).toMatchObject({ status: 200, data: { ...made.data, accountKey: null } })
    const body = { accountKey: made.data.accountKey }
    const { data: as } = await site.call('POST /api/v1/sessions', { body })
    expect((await site.call(`GET /api/v1/claims/${made.data.id}`, { as })).data.token).toBe(made.data.token)
  })

  it('makes one claim of a double submit, and one token for a registrable domain', async () => {
    const as = await site.user()
    const services = ['api.tides.test', 'api.tides.test', 'www.tides.test', 'othertides.test']
    const made = await Promise.all(services.map((service) => claim({ kind: 'domain', service }, as)))
    const [one, twin, sibling, other] = made.map(({ data }) => data)
    expect([twin.id, sibling.token]).toEqual([one.id, one.token])
    expect([other.token, (await pending()).token]).not.toContain(one.token)
  })

  it.each([
    [
      { service: 'api.tides.test' },
      ['_assay.api.tides.test', '_assay.tides.test', `http://api.tides.test${FILE}`],
    ],
    [{ service: 'ann.vercel.app' }, ['_assay.ann.vercel.app', `http://ann.vercel.app${FILE}`]],
    [{ service: 'vercel.app' }, [`http://vercel.app${FILE}`]],
    [{ kind: 'path', service: `${SHARED}/@ann/moon/mcp` }, [`http://${SHARED}/@ann/moon${FILE}`]],
    [
      { kind: 'repository', service: undefined, repository: 'Ann/Moon' },
      [`http://${GITHUB}/ann/moon/HEAD/assay.txt`],
    ],
  ])('offers for %j only what that party controls', async (body, places) => {
    expect((await pending(body)).places.map(({ name, url }) => name ?? url)).toEqual(places)
  })

  it('keeps apart tenants whose names are alike, and gives no path that is the host’s', async () => {
    const prefixOf = async (path) => {
      await list(path, `https://server.smithery.ai${path}`)
      return (await pending({ kind: 'path', service: `server.smithery.ai${path}` })).holds
    }
    expect(await prefixOf('/@ann/moon/mcp')).toBe('server.smithery.ai/@ann/moon')
    expect(await prefixOf('/ann/moon')).toBe('server.smithery.ai/ann')
    expect(await prefixOf('/.well-known')).toBeUndefined()
  })

  it.each([
    [{ kind: 'wallet', service: 'api.tides.test' }, 'invalid_input'],
    [{ kind: 'domain' }, 'invalid_input'],
    [{ kind: 'domain', repository: 'ann/moon' }, 'invalid_input'],
    [{ kind: 'repository', repository: 'https://gitlab.com/ann/moon' }, 'invalid_input'],
    [{ kind: 'domain', service: 'nobody.test' }, 'not_found'],
    [{ kind: 'domain', service: `${SHARED}/@ann/moon/mcp` }, 'shared_host'],
    [{ kind: 'path', service: 'api.tides.test' }, 'not_a_tenant'],
    [{ kind: 'repository', service: 'api.tides.test', repository: 'ann/moon' }, 'not_a_tenant'],
  ])('refuses %j, and makes no account', async (body, code) => {
    const accounts = await site.db.account.count()
    expect((await claim(body)).code).toBe(code)
    expect(await site.db.account.count()).toBe(accounts)
  })

  it('limits pending claims and new accounts, and makes none for a session that has ended', async () => {
    const as = await site.user()
    const race = async (limit, call) =>
      (await Promise.all(Array.from({ length: limit + 1 }, call))).flatMap(({ code }) => code ?? [])
    const bodyOf = (index) => ({ kind: 'repository', repository: `ann/skill-${index}` })
    expect(await race(CLAIM_RULES.pendingPerAccount, (_, index) => claim(bodyOf(index), as))).toEqual([
      'too_many_claims',
    ])
    const headers = { 'x-forwarded-for': '10.200.0.1' }
    expect(await race(CLAIM_RULES.newAccountsPerHour, () => claim(bodyOf(0), null, headers))).toEqual([
      'too_many_requests',
    ])
    expect((await claim(bodyOf(0), { token: 'ended' })).code).toBe('session_ended')
  })
})

describe('a check', () => {
  it('follows an alias and joins strings, and says what it found at each place', async () => {
    const made = await pending()
    const [own, wide] = made.places
    zone[own.name] = [text(own.name, 'v=spf1'), text('elsewhere.test', own.value)]
    zone[wide.name] = [
      text('Proofs.test', wide.value.slice(0, 25), wide.value.slice(25)),
      { type: 'CNAME', name: wide.name, data: 'proofs.test' },
    ]
    const { data } = await check(made)
    expect(data).toMatchObject({ state: 'verified', role: 'owner', method: 'dns', source: wide.name })
    expect(data.check.places.map(({ finding }) => finding)).toEqual([
      'Found 1 TXT record, but not this token.',
      'The token is there.',
      'There is no such file (HTTP 404).',
    ])
    expect((await site.call('GET /api/v1/services/API.tides.test/claims')).data).toMatchObject([
      { id: made.id },
    ])
    expect((await site.call('GET /api/v1/services/www.tides.test/claims')).data).toEqual([])
  })

  it.each([
    ['no such name', resolve, NXDOMAIN, 'gone'],
    ['no such name, compressed like any other reply', resolveInGzip, NXDOMAIN, 'gone'],
    ['failing name servers', resolve, SERVFAIL, 'unreachable'],
    ['a resolver that refuses us', resolve, REFUSED, 'unknown'],
    ['a resolver that is down', () => 'drop', [], 'unknown'],
    ['a resolver that speaks no DNS', () => ({ text: '<html>Sign in to the network</html>' }), [], 'unknown'],
  ])('tells apart %s', async (_, resolver, answer, outcome) => {
    site.world.sites[RESOLVER] = resolver
    zone['_assay.api.tides.test'] = answer
    expect((await check(await pending())).data.check.places[0].outcome).toBe(outcome)
  })

  const redirect = (location) => () => ({ status: 302, headers: { location } })
  it.each([
    [
      (token) => ({ text: `\uFEFF{"name":"Tides","assayVerification":["other","${token}"]}` }),
      'holds',
      'is there',
    ],
    [(token) => ({ json: { assayVerification: `${token}0` } }), 'gone', '1 token'],
    [(token) => ({ json: { description: token } }), 'gone', 'has no token'],
    [(token) => ({ text: `<p>${token}</p>` }), 'gone', 'not a JSON object'],
    [
      (token) => ({ json: { assayVerification: token, more: 'x'.repeat(CLAIM_RULES.fileBytes) } }),
      'gone',
      '256 KiB',
    ],
    [redirect(`http://www.tides.test${FILE}`), 'gone', 'another host'],
    [redirect('/uploads/mine.json'), 'gone', 'another path'],
    [() => ({ status: 503 }), 'unreachable', 'server error'],
  ])('reads file %#', async (answer, outcome, words) => {
    const made = await pending()
    const { url, body } = made.places.at(-1)
    files[url] = answer(made.token)
    files[`http://www.tides.test${FILE}`] = files['http://api.tides.test/uploads/mine.json'] = { text: body }
    const { data } = await check(made)
    expect(data.check.places.at(-1)).toEqual({ place: url, outcome, finding: expect.stringContaining(words) })
    expect(data.state).toBe(outcome === 'holds' ? 'verified' : 'pending')
  })

  it('takes a tenant’s token from its own path alone', async () => {
    const made = await pending({ kind: 'path', service: `${SHARED}~ann~moon` })
    for (const path of ['', '/@ann', '/@ann/moons'])
      publish({ ...made.places[0], url: `http://${SHARED}${path}${FILE}` })
    expect((await check(made)).data.state).toBe('pending')
    publish(made.places[0])
    expect((await check(made)).data).toMatchObject({ state: 'verified', role: 'owner' })
  })

  it('makes an author of a whole line of assay.txt', async () => {
    const made = await pending({
      kind: 'repository',
      service: undefined,
      repository: 'git@github.com:Ann/Moon.git',
    })
    files[made.places[0].url] = { text: `not ${made.token}\n` }
    expect((await check(made)).data.state).toBe('pending')
    files[made.places[0].url] = { text: `# Assay\r\n${made.token} \r\n` }
    expect((await check(made)).data).toMatchObject({
      state: 'verified',
      role: 'author',
      subject: 'github.com/ann/moon',
    })
  })

  it('gives a repository control of a tenant only while a verified listing names it', async () => {
    const url = `http://${SHARED}/@ann/moon/mcp`
    const bodyOf = (repository) => ({ kind: 'repository', service: url, repository })
    await list('io.github.eve/moon', url, 'https://github.com/eve/moon')
    await list('test.hosting/moon', url, 'https://github.com/Ann/Moon.git')
    expect((await claim(bodyOf('eve/moon'))).code).toBe('repository_not_listed')
    const made = await proven(bodyOf('ann/moon'))
    expect(made.role).toBe('owner')
    await list('test.hosting/moon', url)
    await night()
    expect(await rowOf(made)).toMatchObject({
      state: 'lapsed',
      finding: expect.stringContaining('No verified listing'),
    })
  })

  it('is limited by claim and by host, but strangers cannot take its first check', async () => {
    const { ofClaim, ofHost } = CLAIM_RULES.checksPerMinute
    for (let count = 0; count < ofHost / (ofClaim - 1); count++) {
      const made = await pending()
      const answers = await Promise.all(Array.from({ length: ofClaim + 1 }, () => check(made)))
      expect(answers.flatMap(({ detail }) => detail ?? [])).toEqual([
        expect.stringContaining('A claim may be'),
      ])
    }
    const owners = await pending({ service: 'www.tides.test' })
    expect((await check(owners)).detail).toBeUndefined()
    expect((await check(owners)).detail).toContain('tides.test may be')
  })
})

describe('another account', () => {
  it('sees no pending claim and no token, and changes nothing', async () => {
    const [secret, { id }, as] = [await pending(), await proven(), await site.user()]
    const [rows, asked] = [await site.db.proof.findMany(), site.world.asked.length]
    expect((await site.call(`GET /api/v1/claims/${secret.id}`, { as })).status).toBe(404)
    expect((await site.call(`GET /api/v1/claims/${id}`, { as })).data).toMatchObject({
      token: null,
      places: [],
    })
    for (const act of [check, withdraw]) {
      const answers = [await act({ id: secret.id, as }), await act({ id, as }), await act({ id })]
      expect(answers.map(({ status }) => status)).toEqual([404, 403, 401])
    }
    expect([await site.db.proof.findMany(), site.world.asked.length]).toEqual([rows, asked])
  })
})

describe('withdrawing', () => {
  it('forgets a pending claim, and keeps a proof on record until it is claimed again', async () => {
    const [unproven, made] = [await pending(), await proven()]
    for (const one of [unproven, made, made]) expect((await withdraw(one)).status).toBe(204)
    await night()
    expect((await check(made)).code).toBe('withdrawn')
    expect([await rowOf(unproven), await rowOf(made)]).toMatchObject([null, { state: 'withdrawn' }])

    await claim({ kind: 'domain', service: made.subject }, made.as)
    await night()
    expect((await rowOf(made)).state).toBe('pending')
    expect((await check(made)).data).toMatchObject({ state: 'verified', endedAt: null })
  })

  it.each([
    ['by hand', check],
    ['at night', () => night()],
  ])('wins over a check %s that it races', async (_, look) => {
    const made = await proven()
    const { url, body } = made.places.at(-1)
    files[url] = () => withdraw(made).then(() => ({ text: body }))
    await look(made)
    expect((await rowOf(made)).state).toBe('withdrawn')
  })
})

describe('the nightly recheck', () => {
  it('lapses a token that is gone though the host is down, and revives it only for a time', async () => {
    const made = await proven({}, 0)
    const lapse = async () => {
      zone = {}
      await night()
      expect(await rowOf(made)).toMatchObject({
        state: 'lapsed',
        finding: '_assay.api.tides.test: There is no TXT record.',
      })
      publish(made.places[0])
    }
    delete site.world.sites['api.tides.test']
    await lapse()
    await night(1)
    expect(await rowOf(made)).toMatchObject({ state: 'verified', endedAt: null })
    await lapse()
    await night(1 + CLAIM_RULES.lapsedDays)
    expect((await rowOf(made)).state).toBe('lapsed')
  })

  it('lapses after three silent nights in a row, each counted once and none by hand', async () => {
    const made = await proven()
    const { url } = made.places.at(-1)
    await site.db.proof.update({ where: { id: made.id }, data: { misses: 2 } })
    await night()
    files[url] = { status: 500 }
    for (const id of [1, 1, 2]) await night(id, id)
    await check(made)
    expect(await rowOf(made)).toMatchObject({ state: 'verified', misses: 2 })
    await night(3)
    expect(await rowOf(made)).toMatchObject({ state: 'lapsed', finding: expect.stringContaining('3 nights') })
  })

  it('counts no outage of our network, our resolver or GitHub', async () => {
    const made = [
      await proven({}, 0),
      await proven({ kind: 'path', service: `${SHARED}~ann~moon` }),
      await proven({ kind: 'repository', service: undefined, repository: 'ann/moon' }),
    ]
    site.world.isOffline = true
    await night()
    for (const one of made) expect(await rowOf(one)).toMatchObject({ state: 'verified', misses: 0 })
  })

  it('is a step of a run, takes in wallets, and spares what was proven after a backdated run’s time', async () => {
    await site.db.listing.updateMany({ data: { delistedAt: site.bureau.now() } })
    await proven()
    await site.owner('api.tides.test', `0x${'12'.repeat(20)}`)
    files = {}
    const statesAfter = async (days) => {
      await site.world.run({ at: addDays(site.bureau.now(), days) })
      return (await site.call('GET /api/v1/services/api.tides.test/claims')).data.map(({ state }) => state)
    }
    expect(await statesAfter(-1)).toEqual(['verified', 'verified'])
    expect(await statesAfter(1)).toEqual(['lapsed', 'lapsed'])
  })

  it('forgets what has expired, and keyed accounts that never proved anything', async () => {
    const body = { kind: 'domain', service: 'api.tides.test' }
    const [idle, active] = [(await claim(body)).data, (await claim(body)).data]
    const signIn = ({ accountKey }) => site.call('POST /api/v1/sessions', { body: { accountKey } })
    const as = (await signIn(active)).data
    publish(active.places[0])
    await check({ ...active, as })
    await withdraw({ ...active, as })
    await site.call('POST /api/v1/challenges', { body: { address: `0x${'12'.repeat(20)}` } })
    const statusesAfter = async (days) => {
      await forgetExpired(site.db, addDays(site.bureau.now(), days))
      return [(await signIn(idle)).status, (await signIn(active)).status]
    }
    expect(await statusesAfter(CLAIM_RULES.unprovenDays - 1)).toEqual([201, 201])
    expect(await statusesAfter(CLAIM_RULES.unprovenDays)).toEqual([401, 201])
    await forgetExpired(site.db, addDays(site.bureau.now(), 15))
    const { session, challenge, allowance } = site.db
    expect(await Promise.all([session.count(), challenge.count(), allowance.count()])).toEqual([0, 0, 0])
  })
})
