import { codeOf, messageOf } from '@/lib/core/errors'
import { Halt } from '@/lib/core/verdicts'

// With no route to a whole network, as from an IPv4-only machine to IPv6, nothing was asked of the host.
const OUR_RESOURCES =
  /^(?:EMFILE|ENFILE|ENOBUFS|ENOMEM|EADDRNOTAVAIL|EAFNOSUPPORT|ENETDOWN|ENETUNREACH|UND_ERR_(?:DESTROYED|CLOSED|PRX_CONN))$/
const TLS = /CERT|TLS|SSL|SELF_SIGNED|UNABLE_TO_|^EPROTO$/
export const GATEWAY_ERRORS = [502, 503, 504]

/** Names a failed request's reason, keeping our own faults apart from the host's. */
export function explainFailure(error: unknown): Halt {
  if (error instanceof Halt) return error
  // One error for each address that was tried. An address that we could try at all tells the most.
  if (error instanceof AggregateError && error.errors.length > 0)
    return explainFailure(error.errors.find((one) => !OUR_RESOURCES.test(codeOf(one))) ?? error.errors[0])
  const [code, message] = [codeOf(error), messageOf(error)]

  const proxyStatus = /^Proxy .*\((\d{3})\)/.exec(message)?.[1]
  if (proxyStatus) {
    const reason = GATEWAY_ERRORS.includes(Number(proxyStatus)) ? 'connection' : 'our_network'
    return new Halt(reason, `our proxy answered ${proxyStatus}`)
  }
  if (OUR_RESOURCES.test(code)) return new Halt('our_network', code)
  if (code === 'UND_ERR_INVALID_ARG') return new Halt('our_error', message)

  if (code === 'ENOTFOUND' || code.startsWith('EAI_')) return new Halt('dns', code)
  if (code.endsWith('TIMEOUT') || code === 'ETIMEDOUT') return new Halt('timeout', code)
  if (code === 'UND_ERR_HEADERS_OVERFLOW') return new Halt('too_large', 'in its headers')
  if (code.startsWith('Z_') || code.startsWith('ERR__ERROR_')) return new Halt('bad_encoding', message)
  if (TLS.test(code)) return new Halt('tls', code)
  // Only the code: a socket error's message can name our own addresses.
  return new Halt('connection', code || message)
}
