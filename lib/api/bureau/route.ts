import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import type { Config } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'
import { perProcess } from '@/lib/core/per-process'
import type { Bureau } from '@/lib/reputation/bureau'
import { siteBureau } from '@/lib/runs/site-context'
import { senderOf } from '../requests'
import { route } from '../respond'

/** One of the bureau's routes, free of Next.js so that the sandbox and the tests can serve it too. */
export type Handler<Params = object> = (bureau: Bureau, request: Request, params: Params) => Promise<Response>

/** How many requests one is counted as. */
export const COSTS = { plain: 1, bulky: 10 } as const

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
    const retryAfter = Math.ceil((error as RateLimiterRes).msBeforeNext / 1000)
    throw new Refusal(429, 'too_many_requests', `Too many requests. Try again in ${retryAfter} s.`, {
      retryAfter,
    })
  }
}

export function bureauRoute<Params = object>(
  handle: Handler<Params>,
  cost: number | ((request: Request) => number) = COSTS.plain,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return route(async (request, { params }) => {
    const bureau = siteBureau()
    await limitRate(bureau.config, request, typeof cost === 'number' ? cost : cost(request))
    return handle(bureau, request, await params)
  })
}
