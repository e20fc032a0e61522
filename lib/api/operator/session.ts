import { log } from '@/lib/core/log'
import { operatorPath, withQuery } from '@/lib/core/paths'
import { MAX_FORM_BYTES } from '@/lib/policy/fields'
import { requireOwnOrigin } from '../accounts/origins'
import type { Handler } from '../bureau/route'
import { readBytes } from '../requests'
import { isOperatorToken, passCookie } from './access'

function backToPage(query: { refused?: string }, cookie?: string): Response {
  const headers = { location: withQuery(operatorPath(), query), 'cache-control': 'no-store' }
  return new Response(null, { status: 303, headers: { ...headers, ...(cookie && { 'set-cookie': cookie }) } })
}

/** Takes the operator's page's two forms: one with a `token` signs in, and one without signs out. */
export const changeOperatorSession: Handler = async ({ config, now }, request) => {
  requireOwnOrigin(config, request)
  const token = new URLSearchParams(String(await readBytes(request, MAX_FORM_BYTES))).get('token')
  if (token === null) return backToPage({}, passCookie(config, null))
  if (isOperatorToken(config, token.trim())) return backToPage({}, passCookie(config, now()))
  log.warn("A wrong token was given for the operator's page.", { event: 'operator.refused' })
  return backToPage({ refused: 'token' })
}
