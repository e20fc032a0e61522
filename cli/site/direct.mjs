// The busiest routes of the API are called from here. Next.js would spend more on each request than they do.
import { sendCompressed } from './gzip.mjs'

/** @typedef {(request: Request, context: { params: Promise<Record<string, string>> }) => Promise<Response>} Handler */

/** Any other spelling, such as one with a dot segment, is left for Next.js to mend. */
const PLAIN_PATH = /^(?:\/[\w~:%-][\w.~:%-]*)+$/

/**
 * @param {string} pattern As Next.js writes it.
 * @param {string} path
 * @returns {Record<string, string>}
 */
function paramsOf(pattern, path) {
  const segments = path.split('/')
  return Object.fromEntries(
    pattern
      .split('/')
      .flatMap((name, index) =>
        name[0] === '[' ? [[name.slice(1, -1), decodeURIComponent(segments[index] ?? '')]] : [],
      ),
  )
}

/**
 * @param {import('node:http').IncomingMessage} request
 * @returns {Request}
 */
function webRequestOf(request) {
  const { method, url, headers } = request
  // A refusal must still be sent when the body is not read to its end.
  const body = method === 'GET' ? null : request.iterator({ destroyOnReturn: false })
  const init = /** @type {RequestInit} */ (/** @type {unknown} */ ({ method, headers, body, duplex: 'half' }))
  return new Request(`http://localhost${url}`, init)
}

/**
 * @param {Promise<Response>} answering
 * @param {import('node:http').ServerResponse} response
 * @returns {Promise<void>}
 */
async function send(answering, response) {
  const answer = await answering
  const body = Buffer.from(await answer.arrayBuffer())
  response.statusCode = answer.status
  for (const [name, value] of answer.headers) response.setHeader(name, value)
  await sendCompressed(response, body)
  response.req.resume()
}

/**
 * @param {Record<string, Record<string, Handler>>} routes By path and method. Each gives a body that is not streamed.
 * @param {string} pattern
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @returns {Promise<void> | null} Null if it leaves the request to Next.js.
 */
export function answerDirectly(routes, pattern, request, response) {
  const handle = routes[pattern]?.[request.method ?? '']
  const [path = ''] = (request.url ?? '').split('?')
  if (!handle || !PLAIN_PATH.test(path) || /%2e/i.test(path)) return null
  return send(handle(webRequestOf(request), { params: Promise.resolve(paramsOf(pattern, path)) }), response)
}
