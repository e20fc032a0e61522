import type { IncomingMessage, ServerResponse } from 'node:http'
import { isLogged, log } from '@/lib/core/log'

const MAX_PATH = 300

/** A query may hold anything, and whoever has an order's id can see the order. */
function shownPath(url: string): string {
  const [path = ''] = url.split('?')
  return path.replace(/(\/orders\/)[^/]+/, '$1[id]').slice(0, MAX_PATH)
}

/** Logs a request once it is over, if it failed or the level is debug. No header and no address is logged. */
export function logRequest({
  request,
  response,
}: {
  request: IncomingMessage
  response: ServerResponse
}): void {
  // Next.js rewrites the URL as it routes.
  const [{ method, url = '' }, began] = [request, performance.now()]
  response.once('close', () => {
    const status = response.headersSent ? response.statusCode : null
    const write = (status ?? 0) >= 500 ? log.error : (status ?? 0) >= 400 ? log.routine : log.debug
    if (write === log.debug && !isLogged('debug')) return
    const [path, durationMs] = [shownPath(url), Math.round(performance.now() - began)]
    const outcome = status === null ? 'was dropped' : `answered ${status}`
    write(`${method} ${path} ${outcome} in ${durationMs} ms`, {
      event: 'request',
      method,
      path,
      status,
      durationMs,
    })
  })
}
