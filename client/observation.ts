// What a gateway can say of a call from the outside. In doubt, nothing is held against the agent.
import { codeOf } from '../lib/core/errors'
import type { PromiseCheck } from '../lib/protocols/reputation/entries'
import type { DerivedOutcome, Transport } from '../lib/protocols/reputation/outcomes'

/** The members of a fact that say how a call went. */
export interface Observation {
  transport: Transport
  derived_outcome: DerivedOutcome | null
  derived_from?: string
  promise_checks?: PromiseCheck[]
  screener_flagged?: boolean
}

const OWN_FAULT = /^(?:ERR_INVALID_|UND_ERR_(?:INVALID|NOT_SUPPORTED|REQ_|CLOSED|DESTROYED|ABORT)|E[MN]FILE$)/

/** A 2xx does not show that the work was right, nor a 4xx whose fault it was. A 402 is a quote, and no call yet. */
export function observeReply({ status }: Response): Observation | null {
  if (status === 402) return null
  if (status < 500) return { transport: 'OK', derived_outcome: null }
  const derived_outcome = status === 500 ? 'FAILED' : 'UNAVAILABLE'
  return { transport: 'OK', derived_outcome, derived_from: 'http_status' }
}

/** Null when the caller gave up, or when nothing shows that the request left. */
export function observeFailure(error: unknown, signal?: AbortSignal | null): Observation | null {
  if (!(error instanceof Error)) return null
  const code = codeOf(error.cause) || codeOf(error)
  if (error.name === 'TimeoutError' || code === 'UND_ERR_HEADERS_TIMEOUT')
    return { transport: 'TIMEOUT', derived_outcome: null }
  if (signal?.aborted) return null
  if (code.startsWith('HPE_') || (error.cause instanceof Error && error.cause.name === 'HTTPParserError'))
    return { transport: 'MALFORMED', derived_outcome: null }
  if (!code || OWN_FAULT.test(code)) return null
  return { transport: 'UNREACHABLE', derived_outcome: 'UNREACHABLE', derived_from: 'transport' }
}
