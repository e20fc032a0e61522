// A page is sent again, with a new nonce, for as long as nothing in the database has changed. Rendering is dear.
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { LRUCache } from 'lru-cache'
import { sendCompressed } from './gzip.mjs'

/** The pages that are the same for everyone who is not signed in. */
const SHARED = ['/', '/tiers', '/agentrank', '/services/[id]']
/** A page also depends on the clock, as when a case falls overdue. */
const KEPT = { max: 32, ttl: 10_000, ttlAutopurge: true }
const MOST_BYTES = 2 * 2 ** 20
/** For a rendering that is under way, which goes no faster than its visitor reads. */
const MOST_WAIT_MS = 1000
/** A page that has this attribute tells of its visitor's allowance, or of a passing failure. */
const PASSING = 'data-passing'
/** Next.js sees no others, so that no visitor's headers can shape what the next is sent. */
const HEEDED = ['host', 'user-agent', 'accept-encoding', 'content-security-policy', 'x-forwarded-for']
const HEADERS = ['content-type', 'cache-control', 'vary', 'link']

/** @typedef {import('node:http').IncomingMessage} Incoming */
/** @typedef {import('node:http').ServerResponse} Outgoing */
/** @typedef {{ nonce: string, headers: [string, string][], body: Buffer, isGzipped: boolean }} Sent */
/** @typedef {{ state: string, sent: Promise<Sent | null>, pieces?: Promise<Buffer[] | null> }} Page */

/**
 * Notes what a response sends, and changes none of it.
 * @param {Outgoing} response
 * @param {string} nonce
 * @returns {Promise<Sent | null>}
 */
function record(response, nonce) {
  /** @type {Buffer[]} */
  const chunks = []
  for (const name of /** @type {const} */ (['write', 'end'])) {
    const send = response[name]
    const noting = (/** @type {unknown[]} */ ...args) => {
      if (typeof args[0] === 'string' || args[0] instanceof Uint8Array) chunks.push(Buffer.from(args[0]))
      return Reflect.apply(send, response, args)
    }
    Object.assign(response, { [name]: noting })
  }
  return new Promise((resolve) => {
    response.once('close', () => resolve(null))
    response.once('finish', () => {
      const [body, encoding] = [Buffer.concat(chunks), response.getHeader('content-encoding') ?? '']
      if (response.statusCode !== 200 || body.length > MOST_BYTES || !['', 'gzip'].includes(String(encoding)))
        return resolve(null)
      const names = HEADERS.filter((name) => response.hasHeader(name))
      /** @type {[string, string][]} */
      const headers = names.map((name) => [name, [response.getHeader(name)].flat().join(', ')])
      resolve({ nonce, headers, body, isGzipped: encoding === 'gzip' })
    })
  })
}

/**
 * @param {Sent} sent
 * @returns {Promise<Buffer[] | null>} What lies between its nonces.
 */
async function piecesOf({ nonce, body, isGzipped }) {
  const html = String(isGzipped ? await promisify(gunzip)(body, { maxOutputLength: MOST_BYTES }) : body)
  return html.includes(PASSING) ? null : html.split(nonce).map((piece) => Buffer.from(piece))
}

/**
 * @param {Sent} sent
 * @param {Buffer[]} pieces
 * @param {string} nonce
 * @param {Outgoing} response
 * @returns {Promise<void>}
 */
function sendAgain(sent, pieces, nonce, response) {
  const html = Buffer.concat(pieces.flatMap((piece) => [Buffer.from(nonce), piece]).slice(1))
  for (const [name, value] of sent.headers) response.setHeader(name, value.replaceAll(sent.nonce, nonce))
  return sendCompressed(response, html)
}

/**
 * @param {string} pattern
 * @param {Incoming} request
 * @returns {boolean}
 */
export function isSharedPage(pattern, { method, headers }) {
  const isOwn = headers.cookie || headers.authorization
  const isPart = Object.keys(headers).some((name) => name === 'rsc' || name.startsWith('next-'))
  return method === 'GET' && SHARED.includes(pattern) && !isOwn && !isPart
}

/**
 * @param {() => Promise<string>} currentState It changes with anything in the database.
 * @param {(request: Incoming, response: Outgoing) => unknown} render
 * @returns {(request: Incoming, response: Outgoing, nonce: string) => Promise<unknown>}
 */
export function keepingPages(currentState, render) {
  /** @type {LRUCache<string, Page>} */
  const pages = new LRUCache(KEPT)
  return async (request, response, nonce) => {
    const state = await currentState().catch(() => null)
    if (state === null) return render(request, response)
    // Next.js places a page's metadata by who asks.
    const key = JSON.stringify([request.url, request.headers.host, request.headers['user-agent']])
    const page = pages.get(key)
    if (page?.state !== state) {
      const made = { state, sent: record(response, nonce) }
      pages.set(key, made)
      void made.sent.then((sent) => sent ?? pages.delete(key))
      request.headers = Object.fromEntries(
        Object.entries(request.headers).filter(([name]) => HEEDED.includes(name)),
      )
      return render(request, response)
    }
    const sent = await Promise.race([page.sent, sleep(MOST_WAIT_MS, null, { ref: false })])
    if (!sent) return render(request, response)
    page.pieces ??= piecesOf(sent).catch(() => null)
    const pieces = await page.pieces
    if (pieces) return sendAgain(sent, pieces, nonce, response)
    pages.delete(key)
    return render(request, response)
  }
}
