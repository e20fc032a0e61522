import { codeOf, messageOf } from '@/lib/core/errors'
import { Halt } from '@/lib/core/verdicts'

const OUR_RESOURCES =
  /^(?:EMFILE|ENFILE|ENOBUFS|ENOMEM|EADDRNOTAVAIL|ENETDOWN|UND_ERR_(?:DESTROYED|CLOSED|PRX_CONN))$/
const TLS = /CERT|TLS|SSL|SELF_SIGNED|UNABLE_TO_|^EPROTO$/
export const GATEWAY_ERRORS = [502, 503, 504]

function isProxySocket(error: unknown, proxyUrls: string[]): boolean {
  if (error instanceof AggregateError) return error.errors.some((one) => isProxySocket(one, proxyUrls))
  if (!(error instanceof Error)) return false
  const { hostname, port } = error as { hostname?: string; port?: number }
  return proxyUrls.some((text) => {
    const proxy = new URL(text)
    return (
      hostname === proxy.hostname || port === Number(proxy.port || (proxy.protocol === 'https:' ? 443 : 80))
    )
  })
}

/** Names a failed request's reason, keeping our own faults apart from the host's. */
export function explainFailure(error: unknown, proxyUrls: string[]): Halt {
  if (error instanceof Halt) return error
  const [code, message] = [codeOf(error), messageOf(error)]

  const proxyStatus = /^Proxy .*\((\d{3})\)/.exec(message)?.[1]
  if (proxyStatus) {
    const reason = GATEWAY_ERRORS.includes(Number(proxyStatus)) ? 'connection' : 'our_network'
    return new Halt(reason, `our proxy answered ${proxyStatus}`)
  }
  if (isProxySocket(error, proxyUrls)) return new Halt('our_network', 'our proxy could not be reached')
  if (OUR_RESOURCES.test(code)) return new Halt('our_network', code)

  if (code === 'ENOTFOUND' || code.startsWith('EAI_')) return new Halt('dns', code)
  if (code.endsWith('TIMEOUT') || code === 'ETIMEDOUT') return new Halt('timeout', code)
  if (code === 'UND_ERR_HEADERS_OVERFLOW') return new Halt('too_large', 'in its headers')
  if (code.startsWith('Z_') || code.startsWith('ERR__ERROR_')) return new Halt('bad_encoding', message)
  if (TLS.test(code)) return new Halt('tls', code)
  // Only the code: a socket error's message can name our own addresses.
  return new Halt('connection', code || message)
}
