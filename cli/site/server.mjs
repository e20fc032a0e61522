// The site's process. It is plain JavaScript so that no TypeScript loader sits under Next.js.
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { stop } from 'esbuild'
import { load } from '../load.mjs'
import { answerDirectly } from './direct.mjs'
import { restoreFraming } from './framing.mjs'
import { setSecurityHeaders } from './headers.mjs'
import { isSharedPage, keepingPages } from './kept-pages.mjs'
import { answerOtherMethods } from './methods.mjs'
import { answerOutageWith503 } from './outage.mjs'
import { sendProblem } from './problem.mjs'
import { listRoutes, routeFinder } from './routes.mjs'

const WARM_EVERY_MS = 5000

process.on('disconnect', () => process.exit(0))
await load('cli/site/logging.ts')

/** @type {typeof import('next').default} */
const next = createRequire(import.meta.url)('next')
const port = Number(process.env.PORT)
const app = next({ dev: false, port })
await app.prepare()
const handle = app.getRequestHandler()
const findRoute = routeFinder(await listRoutes(resolve('app')))
// esbuild would otherwise keep its own process for as long as the site runs.
await stop()

/** As app/shortcuts.ts leaves it. */
const { routes, currentState, warmUp } = Reflect.get(globalThis, 'assayPerProcess').get('shortcuts')
const answerPage = keepingPages(currentState, handle)

/** A failure is left for a visitor's request to meet and report. */
const keepWarm = () => warmUp().catch(() => {})
void keepWarm()
setInterval(keepWarm, WARM_EVERY_MS).unref()

/**
 * Next.js answers a malformed escape in a path with a 500.
 * @param {string} path
 * @returns {boolean}
 */
function isWellEscaped(path) {
  try {
    decodeURIComponent(path)
    return true
  } catch {
    return false
  }
}

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @returns {Promise<unknown>}
 */
async function answer(request, response) {
  const nonce = setSecurityHeaders(request, response)
  restoreFraming(response)
  answerOutageWith503(response)
  const [path = ''] = (request.url ?? '').split('?')
  if (!isWellEscaped(path))
    return sendProblem(response, 400, 'bad_path', 'The path has a malformed % escape.')
  const route = findRoute(path)
  if (answerOtherMethods(route, request, response)) return
  // Route handlers cannot see the socket. Its address goes last, where no visitor can put one.
  const forwarded = request.headers['x-forwarded-for']
  request.headers['x-forwarded-for'] = [forwarded, request.socket.remoteAddress].filter(Boolean).join(', ')
  const pattern = route?.path ?? ''
  if (isSharedPage(pattern, request)) return answerPage(request, response, nonce)
  return answerDirectly(routes, pattern, request, response) ?? handle(request, response)
}

const server = createServer((request, response) => {
  answer(request, response).catch((error) => {
    console.error(error)
    if (response.headersSent) response.destroy()
    else sendProblem(response, 500, 'internal', 'Something failed on our side.')
  })
})
server.on('error', (error) => process.send?.({ problem: error.message }))
server.listen({ port, host: process.env.ASSAY_BIND || undefined }, () => process.send?.({ problem: null }))
