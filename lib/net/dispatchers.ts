import type { LookupFunction } from 'node:net'
import { Agent, type buildConnector, type Dispatcher, Pool, ProxyAgent } from 'undici'
import { Halt } from '@/lib/core/verdicts'
import { isPublicAddress } from '@/lib/protocols/addresses'
import type { Sockets } from './sockets'

// x402 terms travel in a header, and real ones pass Node's default of 16 KiB.
export const MAX_HEADER_BYTES = 128 * 1024

const LIMITS = {
  maxHeaderSize: MAX_HEADER_BYTES,
  // A busy event loop can reuse a socket that the server is just closing, so let go of sockets first.
  keepAliveTimeout: 2000,
  keepAliveMaxTimeout: 2000,
  // Each transfer keeps its own time.
  headersTimeout: 0,
  bodyTimeout: 0,
}

// Node gives up on each of a host's addresses after 250 ms, which is less than a distant host needs.
const ADDRESS_ATTEMPT_MS = 2500

/** Checks the very addresses that the socket will use, so a name cannot change between check and connect. */
export function publicOnly(resolve: LookupFunction): LookupFunction {
  return (hostname, options, done) =>
    resolve(hostname, options, (error, found, family) => {
      if (error) return done(error, found, family)
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address)
      if (addresses.every(isPublicAddress)) return done(null, found, family)
      done(new Halt('private_address', `${hostname} resolves to a non-public address`), found, family)
    })
}

/** A connector to something of our own, so that its failure is never a host's. */
function connectorTo(what: string, sockets: Sockets): buildConnector.connector {
  const connect = sockets.connector()
  return (options, done) =>
    connect(options, (error, socket) =>
      error ? done(new Halt('our_network', `${what} could not be reached`), null) : done(null, socket),
    )
}

export function directDispatcher(sockets: Sockets, lookup: LookupFunction): Dispatcher {
  return new Agent({
    ...LIMITS,
    connect: sockets.connector({ lookup, autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS }),
  })
}

/** Opens a CONNECT tunnel to each host. The proxy resolves the names. */
export function tunnelDispatcher(sockets: Sockets, proxy: string): Dispatcher {
  const connect = connectorTo('our proxy', sockets)
  return new ProxyAgent({
    ...LIMITS,
    uri: proxy,
    requestTls: { timeout: sockets.timeoutMs },
    // A CONNECT that is never answered would otherwise hold its socket for five minutes.
    clientFactory: (origin) => new Pool(origin, { connect, headersTimeout: sockets.timeoutMs }),
  })
}

/** Hands plain HTTP to the proxy as it is, since most proxies tunnel only to port 443. */
export function forwardingDispatcher(sockets: Sockets, proxy: string): Dispatcher {
  const connect = connectorTo('our proxy', sockets)
  return new ProxyAgent({
    uri: proxy,
    proxyTunnel: false,
    factory: (origin) => new Pool(origin, { ...LIMITS, connect }),
  })
}

export function sandboxDispatcher(sockets: Sockets, port: number | null): Dispatcher {
  const connect = connectorTo('the sandbox', sockets)
  return new Agent({
    ...LIMITS,
    connect: (options, done) => {
      if (port === null) return done(new Halt('our_network', 'the sandbox is not running'), null)
      connect({ ...options, hostname: '127.0.0.1', port: String(port) }, done)
    },
  })
}
