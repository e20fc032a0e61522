import { Halt } from '@/lib/core/verdicts'
import type { HttpRequest } from '@/lib/net/client'
import type { Reply } from '@/lib/net/reply'
import {
  decodeHeader,
  readBodyChallenge,
  readHeaderChallenge,
  type Terms,
} from '@/lib/protocols/x402/challenge'
import { compareTerms } from '@/lib/protocols/x402/drift'
import { bareTerms, fillRoute, type ListedTerms } from '@/lib/protocols/x402/listed-input'
import { byRelevance } from '@/lib/protocols/x402/options'
import { haltFor } from './refusals'
import type { Visit } from './visit'

const MAX_BODY_BYTES = 1024 * 1024
const INPUT_REFUSED = [400, 406, 411, 412, 413, 415, 422]
const ACCEPT = { accept: 'application/json' }
const SAFE_METHODS = ['GET', 'HEAD', 'POST']

/** One address can be listed with several methods. Any that we may send will do. */
function chooseListing(listings: ListedTerms[]): ListedTerms {
  const declared = listings.filter(({ method }) => method !== null)
  const safe = declared.find(({ method }) => SAFE_METHODS.includes(method ?? ''))
  return safe ?? declared[0] ?? listings[0] ?? bareTerms(null)
}

function emptyRequest(url: URL, method: 'GET' | 'POST'): HttpRequest {
  if (method === 'GET') return { url, method, headers: ACCEPT }
  return { url, method, headers: { ...ACCEPT, 'content-type': 'application/json' }, body: '{}' }
}

function exampleRequest(empty: HttpRequest, { exampleQuery, exampleBody }: ListedTerms): HttpRequest | null {
  const body = empty.method === 'POST' ? exampleBody : null
  const url = new URL(empty.url)
  for (const [name, value] of new URLSearchParams(exampleQuery)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, value)
  }
  if (body)
    return { ...empty, url, headers: { ...ACCEPT, 'content-type': body.contentType }, body: body.text }
  return url.href === empty.url.href ? null : { ...empty, url }
}

async function readChallenge(visit: Visit, reply: Reply): Promise<Terms> {
  const header = reply.header('payment-required')
  const fromHeader = header === null ? null : readHeaderChallenge(header)
  if (header !== null && fromHeader !== 'no_terms')
    visit.decide(`PAYMENT-REQUIRED, decoded: ${decodeHeader(header)}`)
  if (fromHeader !== null && typeof fromHeader !== 'string') {
    // The body decides nothing, but reading it keeps the connection for the host's next route.
    await reply.skim()
    return fromHeader
  }
  const fromBody = readBodyChallenge(await reply.text(MAX_BODY_BYTES))
  if (typeof fromBody === 'string')
    throw new Halt(fromHeader && fromHeader !== 'no_terms' ? fromHeader : fromBody)
  visit.decide()
  if (header !== null) visit.warnings.add('bad_header')
  return fromBody
}

/** Asks for the price without paying. An unpaid request runs the handler if there is no paywall, so ask little. */
export async function probeX402(visit: Visit, target: URL, listings: ListedTerms[]): Promise<void> {
  const listed = chooseListing(listings)
  if (listed.method && !SAFE_METHODS.includes(listed.method)) throw new Halt('unsafe_method', listed.method)
  const { url, isFilled } = fillRoute(target, listed.pathParams)

  const ask = async (request: HttpRequest): Promise<Reply> => {
    const reply = await visit.send(request)
    if (reply.status !== 402) await reply.skim()
    return reply
  }
  let request = emptyRequest(url, listed.method === 'POST' ? 'POST' : 'GET')
  let reply = await ask(request)
  const firstStatus = reply.status
  // Only a route that somebody lists as paid is ever sent a POST.
  if (listed.method === null && listings.length > 0 && [404, 405].includes(reply.status)) {
    request = emptyRequest(url, 'POST')
    reply = await ask(request)
  }
  const example = [...INPUT_REFUSED, 404, 500].includes(reply.status) ? exampleRequest(request, listed) : null
  if (example) reply = await ask(example)

  const { status } = reply
  if (status !== 402) {
    if (reply.ok) throw new Halt('no_challenge', `HTTP ${status}`)
    if (status === 405) throw new Halt('method_refused', `HTTP 405 to ${request.method}`)
    // The route exists, for some method other than the two that we may send.
    if (status === 404 && firstStatus === 405)
      throw new Halt('method_refused', 'HTTP 405 to GET, 404 to POST')
    const lacksInput = !isFilled || (!example && (request.method === 'POST' || listed.takesInput))
    const isOurInput =
      INPUT_REFUSED.includes(status) || (status === 404 && !isFilled) || (status === 500 && lacksInput)
    throw isOurInput ? new Halt('needs_input', `HTTP ${status}`) : haltFor(status)
  }

  const { x402Version, description, options, warnings } = await readChallenge(visit, reply)
  const comparison = compareTerms(
    options,
    listings.map((listing) => listing.options),
  )
  for (const warning of warnings) visit.warnings.add(warning)
  visit.observation = {
    protocol: 'x402',
    x402Version,
    method: request.method ?? 'GET',
    probedPath: url.pathname,
    description,
    options: byRelevance(options, comparison.listedOptions),
    ...comparison,
    ...visit.relayFrom(target),
  }
}
