import { lookup } from 'node:dns'
import type { LookupFunction } from 'node:net'
import { Agent, buildConnector, type Dispatcher, EnvHttpProxyAgent } from 'undici'
import type { Config } from '@/lib/core/config'
import { Halt } from '@/lib/core/verdicts'
import { isPublicAddress } from '@/lib/protocols/addresses'

// x402 terms travel in a header, and real ones pass Node's default of 16 KiB.
export const MAX_HEADER_BYTES = 128 * 1024

// A busy event loop can reuse a socket that the server is just closing, so let go of sockets first.
const LIMITS = { maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: 2000, keepAliveMaxTimeout: 2000 }

/** Checks the very addresses that the socket will use, so a name cannot change between check and connect. */
function publicOnly(resolve: LookupFunction): LookupFunction {
  return (hostname, options, done) =>
    resolve(hostname, options, (error, found, family) => {
      if (error) return done(error, found, family)
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address)
      if (addresses.every(isPublicAddress)) return done(null, found, family)
      done(new Halt('private_address', `${hostname} resolves to a non-public address`), found, family)
    })
}

export function internetDispatcher(
  { proxy, timeoutMs }: Config,
  { guarded, resolve = lookup }: { guarded: boolean; resolve?: LookupFunction },
): Dispatcher {
  return new EnvHttpProxyAgent({
    ...LIMITS,
    httpProxy: proxy.http,
    httpsProxy: proxy.https,
    noProxy: proxy.except,
    // Most proxies tunnel only to port 443, so plain HTTP is forwarded instead.
    proxyTunnel: false,
    // Used on direct routes only: behind a proxy we resolve no names.
    connect: buildConnector({ timeout: timeoutMs, lookup: guarded ? publicOnly(resolve) : resolve }),
  })
}

export function sandboxDispatcher({ sandboxPort, timeoutMs }: Config): Dispatcher {
  const connect = buildConnector({ timeout: timeoutMs })
  return new Agent({
    ...LIMITS,
    connect: (options, done) => {
      if (sandboxPort === null) return done(new Halt('our_network', 'the sandbox is not running'), null)
      connect({ ...options, hostname: '127.0.0.1', port: String(sandboxPort) }, (error, socket) =>
        error ? done(new Halt('our_network', 'the sandbox did not answer'), null) : done(null, socket),
      )
    },
  })
}
