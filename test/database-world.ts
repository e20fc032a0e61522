import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Config, type Environment, readConfig } from '@/lib/core/config'
import { addDays } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { createRunContext, type RunContext, type RunHooks } from '@/lib/runs/context'
import { type FinishedRun, runInProcess } from '@/lib/runs/in-process'
import { cleanUpLater, temporaryFolder } from './clean-up'
import { freshDatabase } from './database'
import { listen } from './loopback'
import { encodeTerms, USDC, v2Option } from './x402-samples'

export interface Asked {
  url: URL
  method: string
  body: string
}

/** `drop` closes the connection unanswered, and nothing at all is a 404. */
export type Answer =
  { status?: number; headers?: Record<string, string>; json?: unknown; text?: string } | 'drop' | undefined
export type Site = (asked: Asked) => Answer | Promise<Answer>

export const BAZAAR = 'bazaar.test'
export const REGISTRY = 'registry.test'

export function nightOf(night: number): Date {
  return addDays(new Date('2026-01-01T03:30:00Z'), night)
}

/** A server on loopback, closed after the test. Gives its port. */
export async function serve(site: Site): Promise<number> {
  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`)
    const asked = { url, method: request.method ?? 'GET', body: await text(request).catch(() => '') }
    const answer = (await site(asked)) ?? { status: 404 }
    if (answer === 'drop') return void response.destroy()
    response.writeHead(answer.status ?? 200, { 'content-type': 'application/json', ...answer.headers })
    response.end(answer.text ?? JSON.stringify(answer.json ?? {}))
  }
  return (await listen(createServer({ keepAliveTimeout: 65_000 }, respond))).port
}

const OPTION = v2Option({ asset: USDC.toLowerCase(), payTo: `0x${'ab'.repeat(20)}`, amount: '1000' })

/** A 402 with nothing but these terms. */
export function quoting(option: object): Answer {
  return { status: 402, headers: { 'payment-required': encodeTerms({ x402Version: 2, accepts: [option] }) } }
}
export const PAYMENT_REQUIRED = quoting(OPTION)

/** A host whose routes under /paid ask for payment. */
export const paidSite: Site = ({ url }) => (url.pathname.startsWith('/paid') ? PAYMENT_REQUIRED : undefined)

export function bazaarItem(resource: string, more: object = {}): object {
  return { resource, type: 'http', x402Version: 2, accepts: [OPTION], ...more }
}

/** A facilitator that pages by the book. */
export function bazaarSite(items: () => unknown[], maxLimit = Infinity): Site {
  return ({ url }) => {
    if (!url.pathname.endsWith('/discovery/resources')) return undefined
    const offset = Number(url.searchParams.get('offset'))
    const limit = Math.min(Number(url.searchParams.get('limit')), maxLimit)
    const all = items()
    return {
      json: { items: all.slice(offset, offset + limit), pagination: { limit, offset, total: all.length } },
    }
  }
}

/** A database, and a small internet of `*.test` hosts that a test can change from one night to the next. */
export class World {
  /** By host, with its port if it has one. A host that is not here is dead. */
  readonly sites: Record<string, Site> = { [BAZAAR]: bazaarSite(() => this.items) }
  readonly asked: Asked[] = []
  items: unknown[] = []
  isOffline = false
  config!: Config & { databaseUrl: string }
  db!: Database
  #nights = 0

  static async create(env: Environment = {}): Promise<World> {
    const world = new World()
    const { url, db } = await freshDatabase()
    const port = await serve((asked) => {
      world.asked.push(asked)
      const site = world.sites[asked.url.host]
      return site && !world.isOffline ? site(asked) : 'drop'
    })
    const config = readConfig({
      ASSAY_DATA_DIR: await temporaryFolder(),
      ASSAY_SOURCES: 'bazaar',
      ASSAY_BAZAAR_URLS: `http://${BAZAAR}`,
      ASSAY_MCP_REGISTRY_URL: `http://${REGISTRY}`,
      ASSAY_HOST_RPS: '10000',
      ...env,
    })
    return Object.assign(world, { db, config: { ...config, databaseUrl: url, sandboxPort: port } })
  }

  /** Lists paid routes in the Bazaar, and brings their hosts to life. */
  list(...urls: string[]): void {
    for (const url of urls) this.sites[new URL(url).host] ??= paidSite
    this.items.push(...urls.map((url) => bazaarItem(url)))
  }

  /** What a newly started process would have. */
  context(hooks: RunHooks = {}): RunContext {
    const context = createRunContext(this.config, this.db, hooks)
    cleanUpLater(() => context.http.close())
    return context
  }

  nextNight(): Date {
    return nightOf(this.#nights++)
  }

  async run(options: Parameters<typeof runInProcess>[2] = {}): Promise<FinishedRun> {
    return runInProcess(this.config, this.db, {
      at: 'at' in options ? options.at : this.nextNight(),
      ...options,
    })
  }

  async runNights(count: number): Promise<void> {
    for (let night = 0; night < count; night++) await this.run()
  }

  askedOf(host: string): URL[] {
    return this.asked.map(({ url }) => url).filter((url) => url.host === host)
  }

  /** Each endpoint's reasons, oldest first. */
  async reasons(): Promise<Record<string, string[]>> {
    const endpoints = await this.db.endpoint.findMany({ include: { probes: { orderBy: { runId: 'asc' } } } })
    return Object.fromEntries(endpoints.map(({ href, probes }) => [href, probes.map(({ reason }) => reason)]))
  }

  async listedKeys(source?: string): Promise<string[]> {
    const listings = await this.db.listing.findMany({ where: { source, delistedAt: null } })
    return listings.map(({ key }) => key).sort()
  }

  /** The latest data.json. */
  async published() {
    const { id } = await this.db.run.findFirstOrThrow({
      where: { publishedAt: { not: null } },
      orderBy: { id: 'desc' },
    })
    const pieces = await this.db.snapshotPiece.findMany({
      where: { runId: id },
      orderBy: { position: 'asc' },
    })
    return JSON.parse(pieces.map((piece) => piece.text).join(''))
  }

  async service(id: string) {
    return (await this.published()).services.find((service: { id: string }) => service.id === id)
  }
}
