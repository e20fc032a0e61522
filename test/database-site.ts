import { createAccount, openSession } from '@/lib/accounts/sessions'
import { ANY_EVM_CHAIN } from '@/lib/policy/proofs'
import { openBureau, type TestBureau } from './database-bureau'

/** Every file of the API, by its path with `[name]` for a parameter. */
export const ROUTES = new Map(
  Object.entries(import.meta.glob('../app/api/**/route.ts')).map(([file, load]) => [
    file.slice('../app'.length, -'/route.ts'.length),
    load,
  ]),
)

/** As Next.js chooses: the route with the fewest parameters. */
function findRoute(pathname: string) {
  const matches = [...ROUTES].flatMap(([path, load]) => {
    const match = new RegExp(`^${path.replace(/\[(\w+)\]/g, '(?<$1>[^/]+)')}$`).exec(pathname)
    const params = Object.entries(match?.groups ?? {}).map(([name, value]) => [
      name,
      decodeURIComponent(value),
    ])
    return match && !path.includes('...') ? [{ load, params }] : []
  })
  const [route] = matches.sort((one, other) => one.params.length - other.params.length)
  if (!route) throw new Error(`No route serves ${pathname}`)
  return route
}

export interface User {
  id: string
  token: string
}

let callers = 0

/** The site's real API routes, called in this process, on a bureau with a clock of its own. */
export class Site {
  constructor(readonly bureau: TestBureau) {}

  /** Give it a world to use that world's database and hosts. */
  static async open(...args: Parameters<typeof openBureau>) {
    return new Site(await openBureau(...args))
  }

  get db() {
    return this.bureau.db
  }

  get world() {
    return this.bureau.world
  }

  /** `route` is such as `POST /api/v1/cases`. Each call comes from an address of its own, unless it names one. */
  async call(route: string, { as = null, body = undefined, headers = {} } = {}) {
    const [method, path] = route.split(' ')
    const url = new URL(path, this.bureau.config.publicUrl)
    const { load, params } = findRoute(url.pathname)
    const handle = (await load())[method]
    globalThis.assayPerProcess ??= new Map()
    globalThis.assayPerProcess.set('site bureau', this.bureau).set('site context', this.bureau)
    const request = new Request(url, {
      method,
      body: typeof body === 'string' || body instanceof ReadableStream ? body : JSON.stringify(body),
      duplex: 'half',
      headers: {
        'content-type': 'application/json',
        'x-forwarded-for': `10.0.${++callers >> 8}.${callers & 255}`,
        ...(as && { authorization: `Bearer ${as.token}` }),
        ...headers,
      },
    })
    const response = await handle(request, { params: Promise.resolve(Object.fromEntries(params)) })
    const json = await response.json().catch(() => null)
    return { ...json, status: response.status, headers: response.headers }
  }

  /** A signed-in account, made past the sign-in routes, that holds these EVM addresses. */
  async user(...addresses: string[]): Promise<User> {
    const now = this.bureau.now()
    const id = await createAccount(this.db, now)
    const wallets = addresses.map((address) => ({
      network: ANY_EVM_CHAIN,
      address,
      accountId: id,
      addedAt: now,
    }))
    await this.db.accountWallet.createMany({ data: wallets })
    return { id, token: (await openSession(this.db, id, now)).token }
  }

  /** A new session, for after the clock has moved on. */
  async again({ id }: User): Promise<User> {
    return { id, token: (await openSession(this.db, id, this.bureau.now())).token }
  }

  /** An account with a verified proof, written past the claim routes: of the domain, or else of this wallet. */
  async owner(subject: string, wallet?: string): Promise<User> {
    const user = await (wallet ? this.user(wallet) : this.user())
    const now = this.bureau.now()
    const proven = wallet
      ? { kind: 'wallet', holds: wallet, network: ANY_EVM_CHAIN, method: 'quote' }
      : { kind: 'domain', holds: subject, token: user.id, method: 'dns', source: `_assay.${subject}` }
    await this.db.proof.create({
      data: {
        accountId: user.id,
        subject,
        state: 'verified',
        createdAt: now,
        verifiedAt: now,
        checkedAt: now,
        ...proven,
      },
    })
    return user
  }

  async reviewer(name: string): Promise<User> {
    const user = await this.user()
    await this.db.reviewer.create({ data: { accountId: user.id, name, listedAt: this.bureau.now() } })
    return user
  }
}
