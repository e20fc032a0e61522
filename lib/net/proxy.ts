import type { Config } from '@/lib/core/config'
import { Halt } from '@/lib/core/verdicts'
import { hostOf } from '@/lib/protocols/service-id'
import type { Reply } from './reply'

/** One NO_PROXY entry: `*`, or a host that covers its subdomains, with or without a port. */
function isExcepted(url: URL, entry: string): boolean {
  const [, name = '', port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [entry, entry]
  const bare = (host: string): string => host.replace(/^\*?\.|^\[|\]$|\.$/g, '')
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false
  return name === '*' || `.${bare(hostOf(url))}`.endsWith(`.${bare(name)}`)
}

/** The proxy that carries requests to this URL, or null when they go direct. */
export function proxyFor(url: URL, { http, https, except }: Config['proxy']): string | null {
  const entries = except.toLowerCase().match(/[^\s,]+/g) ?? []
  if (entries.some((entry) => isExcepted(url, entry))) return null
  return (url.protocol === 'https:' && https) || http || null
}

/** A forwarding proxy answers in the host's place. These answers are its own, as far as one can tell. */
export function proxyFailureIn(reply: Reply): Halt | null {
  const isItsOwn = reply.header('x-squid-error') !== null || /error=/.test(reply.header('proxy-status') ?? '')
  const detail = `our proxy answered ${reply.status}`
  if (reply.status === 502 || (isItsOwn && reply.status > 502)) return new Halt('connection', detail)
  return reply.status === 407 || (isItsOwn && reply.status === 403) ? new Halt('our_network', detail) : null
}
