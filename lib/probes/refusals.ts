import { Halt } from '@/lib/core/verdicts'
import type { Reply } from '@/lib/net/reply'
import { hasChallengeHeader, isChallengePage } from '@/lib/protocols/bot-challenge'

/** A bot challenge, or an answer that asks us to stay away for now. Skim the reply first. */
export function refusalIn(reply: Reply): Halt | null {
  const isChallenge = [403, 429, 503].includes(reply.status) && isChallengePage(reply.preview)
  if (isChallenge || hasChallengeHeader((name) => reply.header(name))) return new Halt('bot_challenge')
  const retryAfter = reply.retryAfterSeconds
  if (reply.status === 429) return new Halt('rate_limited', 'HTTP 429', retryAfter)
  // Announced downtime is still downtime.
  return reply.status === 503 && retryAfter ? new Halt('server_error', 'HTTP 503', retryAfter) : null
}

export function isGate(status: number): boolean {
  return status === 401 || status === 402 || status === 403
}

/** What a status means when the protocol's own answer did not come with it. */
export function haltFor(status: number): Halt {
  const detail = `HTTP ${status}`
  if (status >= 500) return new Halt('server_error', detail)
  if (status === 408) return new Halt('timeout', detail)
  if (isGate(status)) return new Halt(status === 402 ? 'payment' : 'auth', detail)
  return new Halt(status === 404 || status === 410 ? 'not_found' : 'not_protocol', detail)
}
