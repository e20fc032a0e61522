import { isHeld, tagOf } from './entity-tags'
import { allowanceHeaders } from './read-limits'
import { isRead } from './requests'
import { bodyOf, route } from './respond'
import { isStreamed } from './stream'

/** Browsers never show a reply under `*` to a page that sent cookies for it. cli/site/methods.mjs answers preflights. */
const OPEN_TO_ALL = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers':
    'content-encoding, content-location, etag, link, location, ratelimit, ratelimit-policy, retry-after, x-pruned-count, x-total-count',
}

export function withHeaders(response: Response, headers: Record<string, string>): Response {
  // Any but an envelope is copied, since a redirect's own headers cannot be changed.
  const changed = bodyOf(response) ? response : new Response(response.body, response)
  for (const [name, value] of Object.entries(headers)) changed.headers.set(name, value)
  return changed
}

/** A stream is never held in memory, so it has a tag only if its route gives one. */
async function tagged(response: Response): Promise<Response> {
  if (response.headers.has('etag') || isStreamed(response)) return response
  const known = bodyOf(response)
  if (known) return withHeaders(response, { etag: tagOf(known, response.headers) })
  const body = new Uint8Array(await response.arrayBuffer())
  return withHeaders(new Response(body, response), { etag: tagOf(body, response.headers) })
}

async function unlessHeld(request: Request, response: Response): Promise<Response> {
  if (!isHeld(request, response.headers.get('etag'))) return response
  await response.body?.cancel()
  const headers = [...response.headers].filter(([name]) => !/content-(type|length|encoding)$/.test(name))
  return new Response(null, { status: 304, headers })
}

/**
 * For what is the same to everyone: any site's page may read it, refusals included, and any cache may keep it.
 * Unless the route says otherwise a cache must ask again each time, since a reply or a ruling shows at once.
 */
export function publicRead<Rest extends unknown[]>(
  handle: (request: Request, ...rest: Rest) => Promise<Response>,
): (request: Request, ...rest: Rest) => Promise<Response> {
  const answer = route(async (request: Request, ...rest: Rest) => {
    const response = await handle(request, ...rest)
    return isRead(request) && response.status === 200 ? unlessHeld(request, await tagged(response)) : response
  })
  return async (request, ...rest) => {
    const response = await answer(request, ...rest)
    return withHeaders(response, {
      'cache-control': response.headers.get('cache-control') ?? (isRead(request) ? 'no-cache' : 'no-store'),
      ...OPEN_TO_ALL,
      ...allowanceHeaders(request),
    })
  }
}
