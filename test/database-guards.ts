// A site on which every writing route has something to write, and the wrong ways to ask it to.

import { CHALLENGE_MINUTES } from '@/lib/accounts/challenges'
import { SESSION_DAYS } from '@/lib/accounts/sessions'
import { sessionCookie } from '@/lib/api/accounts/credentials'
import { DAY_MS, MINUTE_MS } from '@/lib/core/time'
import { POLICY } from '@/lib/protocols/reputation/policy'
import { addressOf, rpcError } from './base-node'
import { BUREAU_URL } from './database-bureau'
import { hoursBefore, Market } from './database-market'
import { listedReporter, type Party, publishKey } from './database-parties'
import { Site, type User } from './database-site'
import { evmWallet } from './database-wallets'

export const ELSEWHERE = 'https://elsewhere.example'
export const RATE_LIMIT = 100
export const [SHOP, SMART_SHOP] = ['shop.test', 'smart.test']
export const [SELLER, BUYER] = [evmWallet('seller'), evmWallet('buyer')]
export const [SMART_SELLER, SMART_BUYER] = [addressOf('smart seller'), addressOf('smart buyer')]

const RIVAL = 'rival.test'
const PRICE = 10_000
/** The night before the bureau's clock. */
const NIGHT = 59

export interface Sent {
  /** The values of the route's parameters. */
  params?: Record<string, string | number>
  as?: Pick<User, 'token'> | null
  body?: unknown
  headers?: Record<string, string>
}

/** By who tries: how the request differs from the rightful one, and what it must be answered. */
export type Attempts = Record<string, [differs: Sent, outcome: string]>

export function outcomeOf({ status, code }): string {
  return code ? `${status} ${code}` : String(status)
}

export const CROSS_SITE: Attempts = {
  "another site's page": [{ headers: { origin: ELSEWHERE } }, '403 cross_site'],
  "a sibling host's page": [
    { headers: { origin: 'https://pages.bureau.example', 'sec-fetch-site': 'same-site' } },
    '403 cross_site',
  ],
  'a page with no origin': [{ headers: { origin: 'null' } }, '403 cross_site'],
  'a page known only as cross-site': [{ headers: { 'sec-fetch-site': 'cross-site' } }, '403 cross_site'],
}

export class GuardedSite {
  site: Site
  market: Market
  /** The owner of another service, with a session, a wallet and a key that its host vouches for. */
  rival: User & { wallet: typeof BUYER; party: Party }
  buyer: User
  reporter: Party
  reviewers: User[]
  /** Transactions that paid the shop, by payer. */
  readonly paid: Record<string, string> = {}
  #unused: string[]
  #tableNames: { name: string }[]

  static async open(services: number): Promise<GuardedSite> {
    const self = new GuardedSite()
    const market = await Market.create({ ASSAY_URL: BUREAU_URL, ASSAY_RATE_LIMIT: String(RATE_LIMIT) })
    self.market = market
    self.#unused = Array.from({ length: services }, (_, index) => `service-${index}.test`)
    market.world.list(
      ...[RIVAL, ...self.#unused].flatMap((id) => [1, 2].map((n) => `http://${id}/paid/${n}`)),
    )
    market.sell(`http://${SHOP}/paid`, SELLER.address, PRICE)
    market.sell(`http://${SMART_SHOP}/paid`, SMART_SELLER, PRICE)
    for (const payer of [BUYER.address, SMART_BUYER])
      self.paid[payer] = market.node.pay(hoursBefore(NIGHT, 5), payer, SELLER.address, PRICE)
    await market.run(NIGHT)
    self.answerSignatureChecks()

    const site = await Site.open({}, market.world)
    const [rival, wallet] = [await site.owner(RIVAL), evmWallet('rival')]
    const held = { network: 'eip155', address: wallet.address, addedAt: site.bureau.now() }
    await site.db.accountWallet.create({ data: { ...held, accountId: rival.id } })
    return Object.assign(self, {
      site,
      rival: { ...rival, wallet, party: publishKey(site.bureau, RIVAL) },
      buyer: await site.user(BUYER.address),
      reporter: await listedReporter(site.bureau),
      reviewers: [await site.reviewer('First reviewer'), await site.reviewer('Second reviewer')],
    })
  }

  /** What the chain's node says when asked about a signature. By default, no address is a smart wallet. */
  answerSignatureChecks(answer = rpcError(3, 'execution reverted')): void {
    this.market.node.intercept = (method) => (method === 'eth_call' ? answer : undefined)
  }

  /** A rated service with two working routes, which no other test has touched. */
  async service(): Promise<{ id: string; owner: User }> {
    const id = this.#unused.pop()
    return { id, owner: await this.site.owner(id) }
  }

  /** As a browser sends it: the session is a cookie, and the page is this site's unless `headers` say otherwise. */
  send(route: string, { params = {}, as, body, headers = { origin: BUREAU_URL } }: Sent = {}) {
    const { bureau } = this.site
    const [cookie] = sessionCookie(bureau.config, { ...as, expiresAt: bureau.now() })['set-cookie'].split(';')
    const filled = route.replace(/\[(\w+)\]/g, (_, name) => String(params[name] ?? 1))
    return this.site.call(filled, { body, headers: { ...(as && { cookie }), ...headers } })
  }

  /** For setting a scene: gives the answer's data, and throws a refusal. */
  async must(route: string, sent: Sent) {
    const { status, data, detail } = await this.send(route, sent)
    if (status >= 400) throw new Error(`${route}: ${detail}`)
    return data
  }

  /** Each table's row count and digest. Allowances count requests, refused or not, so they are left out. */
  async #tables(): Promise<Record<string, { rows: number; digest: string }>> {
    const { db } = this.site
    this.#tableNames ??= await db.$queryRaw`
      SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'allowances'`
    const selects = this.#tableNames.map(
      ({ name }) => `SELECT '${name}' AS name, count(*)::int AS rows,
        md5(string_agg(whole::text, ',' ORDER BY whole::text)) AS digest FROM "${name}" AS whole`,
    )
    const found = await db.$queryRawUnsafe(selects.join(' UNION ALL '))
    return Object.fromEntries(found.map(({ name, ...contents }) => [name, contents]))
  }

  /** What `act` gives, and by how many rows each table that it changed has grown. */
  async watch<Result>(act: () => Promise<Result>): Promise<[Result, Record<string, number>]> {
    const before = await this.#tables()
    const result = await act()
    const changed = Object.entries(await this.#tables())
      .filter(([name, { digest }]) => digest !== before[name].digest)
      .map(([name, { rows }]) => [name, rows - before[name].rows])
    return [result, Object.fromEntries(changed)]
  }

  async #ago<Result>(ms: number, make: () => Promise<Result>): Promise<Result> {
    this.site.bureau.wait({ ms: -ms })
    return make().finally(() => this.site.bureau.wait({ ms }))
  }

  expiredChallenge<Body>(answer: () => Promise<Body>): Promise<Body> {
    return this.#ago(CHALLENGE_MINUTES * MINUTE_MS, answer)
  }

  staleStatement<Body>(sign: () => Promise<Body>): Promise<Body> {
    return this.#ago((POLICY.signatureMinutes + 1) * MINUTE_MS, sign)
  }

  /** Sessions that were this user's, or look as if they might be. */
  async deadSessions(user: User, outcome = '401 session_ended'): Promise<Attempts> {
    const expired = await this.#ago(SESSION_DAYS * DAY_MS, () => this.site.again(user))
    const signedOut = await this.site.again(user)
    await this.must('DELETE /api/v1/sessions/current', { as: signedOut })
    const bearing = ({ token }) => ({ as: null, headers: { authorization: `Bearer ${token}` } })
    return {
      'a made-up token': [{ as: { token: 'made-up' } }, outcome],
      'an expired cookie': [{ as: expired }, outcome],
      'an expired bearer token': [bearing(expired), outcome],
      'a signed-out cookie': [{ as: signedOut }, outcome],
      'a signed-out bearer token': [bearing(signedOut), outcome],
    }
  }

  /** All that a route which needs this user's session must refuse. */
  async withoutSessionOf(user: User, toAnotherOwner: string): Promise<Attempts> {
    return {
      'a stranger': [{ as: null }, '401 not_signed_in'],
      'another owner': [{ as: this.rival }, toAnotherOwner],
      ...(await this.deadSessions(user)),
      ...CROSS_SITE,
    }
  }
}
