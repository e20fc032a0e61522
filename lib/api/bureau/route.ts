import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import type { Config } from '@/lib/core/config'
import { perProcess } from '@/lib/core/per-process'
import { MINUTE_MS } from '@/lib/core/time'
import { spend, tooSoon } from '@/lib/db/allowances'
import type { Bureau } from '@/lib/reputation/bureau'
import { siteBureau } from '@/lib/runs/site-context'
import { senderOf } from '../requests'
import { route } from '../respond'

/** One of the bureau's routes, free of Next.js so that the sandbox and the tests can serve it too. */
export type Handler<Params = object> = (bureau: Bureau, request: Request, params: Params) => Promise<Response>

/** How many requests one is counted as. */
export const COSTS = { plain: 1, byAccount: 5, bulky: 10 } as const

const TOO_MANY = 'Too many requests.'

export async function limitRate(
  config: Config,
  request: Pick<Request, 'headers'>,
  cost: number,
): Promise<void> {
  const limiter = perProcess(
    'rate limiter',
    () => new RateLimiterMemory({ points: config.rateLimit, duration: 60 }),
  )
  try {
    await limiter.consume(senderOf(request, config.proxyHops), cost)
  } catch (error) {
    // The limiter may come from another bundle, whose RateLimiterRes is another class.
    if (error instanceof Error) throw error
    throw tooSoon(TOO_MANY, (error as RateLimiterRes).msBeforeNext)
  }
}

/** Counted in the database, so that it holds across processes. Reads are spared that round trip. */
export function limitWrites({ config, db, now }: Bureau, request: Request, cost: number): Promise<void> {
  const of = ['writes', senderOf(request, config.proxyHops)]
  return spend(db, { of, limit: config.rateLimit, perMs: MINUTE_MS, refusal: TOO_MANY }, now(), cost)
}

export function bureauRoute<Params = object>(
  handle: Handler<Params>,
  cost: number | ((request: Request) => number) = COSTS.plain,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return route(async (request, { params }) => {
    const bureau = siteBureau()
    const due = typeof cost === 'number' ? cost : cost(request)
    const isRead = ['GET', 'HEAD'].includes(request.method)
    await (isRead ? limitRate(bureau.config, request, due) : limitWrites(bureau, request, due))
    return handle(bureau, request, await params)
  })
}
