import type { Header } from './types'

function header(description: string, type = 'string'): Header {
  return { description, schema: { type } }
}

/** Every header of a reply that a program has a use for. */
export const HEADERS = {
  ETag: header('Send it back as `If-None-Match`, and the answer is 304 while nothing has changed.'),
  Link: header('`<…>; rel="next"`, as in RFC 8288. The last page has none.'),
  'X-Total-Count': header('How many items there are over all pages.', 'integer'),
  'X-Pruned-Count': header('How many older probes have been deleted for age. Absent if none has.', 'integer'),
  RateLimit: header(
    'Such as `"ratings";r=5990;t=42`: the requests left, and the seconds until they are renewed.',
  ),
  'RateLimit-Policy': header(
    'Such as `"ratings";q=6000;w=60`: the size of the allowance, and its window in seconds.',
  ),
  'Retry-After': header('The seconds to wait.', 'integer'),
  Allow: header('The methods that the route takes.'),
  Location: header('Where it is.'),
  'Content-Location': header('Its permanent address.'),
  'Set-Cookie': header("The session, for a browser on Assay's own pages."),
  'Payment-Required': header('The terms to pay by: an x402 version 2 `PaymentRequired`, as JSON in base64.'),
  'Payment-Response': header('The x402 settlement, as JSON in base64.'),
} satisfies Record<string, Header>

export type HeaderName = keyof typeof HEADERS
