import { randomBytes } from 'node:crypto'

/**
 * Only scripts with the nonce run, and those that they load. Nothing may load from, or be sent to, another origin.
 * @param {string} nonce
 * @returns {string}
 */
function policyWith(nonce) {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    `style-src 'self' 'nonce-${nonce}'`,
    // Bars and charts are sized by attributes, which take no nonce.
    "style-src-attr 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ')
}

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @returns {string} The response's nonce.
 */
export function setSecurityHeaders(request, response) {
  const nonce = randomBytes(16).toString('base64')
  const policy = policyWith(nonce)
  // Next.js takes the nonce for its scripts from the request. This replaces any that the visitor sent.
  request.headers['content-security-policy'] = policy
  response.setHeader('content-security-policy', policy)
  response.setHeader('x-content-type-options', 'nosniff')
  response.setHeader('referrer-policy', 'strict-origin-when-cross-origin')
  return nonce
}
