import { lookup } from 'node:dns'
import type { LookupFunction } from 'node:net'
import type { Dispatcher } from 'undici'
import type { Config } from '@/lib/core/config'
import { Halt } from '@/lib/core/verdicts'
import { isReachableHost } from '@/lib/protocols/addresses'
import {
  directDispatcher,
  forwardingDispatcher,
  publicOnly,
  sandboxDispatcher,
  tunnelDispatcher,
} from './dispatchers'
import { createResolver, lookupWith } from './lookup'
import { proxyFor } from './proxy'
import { Sockets } from './sockets'

export interface Route {
  dispatcher: Dispatcher
  /** The operator vouches for the origin, so it may be private. */
  isTrusted: boolean
  /** A proxy relays the request without a tunnel, and may answer in the host's place. */
  isForwarded: boolean
}

/** Decides whether a URL may be contacted, and by which way. */
export class Routes {
  lastResolvedAt = 0
  readonly #dispatchers = new Map<string, Dispatcher>()
  readonly #sockets: Sockets
  readonly #resolver = createResolver()
  #isClosed = false

  constructor(
    private readonly config: Config,
    private readonly resolve?: LookupFunction,
  ) {
    this.#sockets = new Sockets(config.timeoutMs)
  }

  to(url: URL, trustedOrigin?: string): Route {
    const { mode, proxy: proxies, sandboxPort } = this.config
    const isReachable = isReachableHost(url, mode)
    if (isReachable && mode === 'sandbox') {
      const dispatcher = this.#shared('sandbox', (sockets) => sandboxDispatcher(sockets, sandboxPort))
      return { dispatcher, isTrusted: false, isForwarded: false }
    }
    const isTrusted = url.origin === trustedOrigin
    if (!isReachable && !isTrusted) {
      const fault = mode === 'live' ? 'not public' : 'outside the sandbox'
      throw new Halt('private_address', `${url.hostname} is ${fault}`)
    }

    const proxy = proxyFor(url, proxies)
    if (proxy === null) {
      const dispatcher = this.#shared(isTrusted ? 'trusted' : 'guarded', (sockets) =>
        // The operator's own names may be in the hosts file, which only the system's lookup reads.
        directDispatcher(sockets, isTrusted ? (this.resolve ?? lookup) : this.#guardedLookup()),
      )
      return { dispatcher, isTrusted, isForwarded: false }
    }
    const isForwarded = url.protocol === 'http:' && /^http:/i.test(proxy)
    const make = isForwarded ? forwardingDispatcher : tunnelDispatcher
    const dispatcher = this.#shared(`${url.protocol} by proxy`, (sockets) => make(sockets, proxy))
    return { dispatcher, isTrusted, isForwarded }
  }

  /** False where we resolve no names: in the sandbox, and behind a proxy. */
  async resolvesPrivately(url: URL): Promise<boolean> {
    if (this.config.mode === 'sandbox' || proxyFor(url, this.config.proxy) !== null) return false
    const lookUp = this.#guardedLookup()
    return new Promise((done) => lookUp(url.hostname, { all: true }, (error) => done(error instanceof Halt)))
  }

  async close(): Promise<void> {
    const destroyed = [...this.#dispatchers.values()].map((dispatcher) => dispatcher.destroy())
    this.#isClosed = true
    this.#sockets.destroy()
    this.#resolver.cancel()
    await Promise.all(destroyed)
  }

  #guardedLookup(): LookupFunction {
    const resolve = this.resolve ?? lookupWith(this.#resolver)
    return publicOnly((hostname, options, done) =>
      resolve(hostname, options, (error, found, family) => {
        if (!error) this.lastResolvedAt = Date.now()
        done(error, found, family)
      }),
    )
  }

  #shared(name: string, make: (sockets: Sockets) => Dispatcher): Dispatcher {
    if (this.#isClosed) throw new Halt('our_network', 'we are shutting down')
    const dispatcher = this.#dispatchers.get(name) ?? make(this.#sockets)
    this.#dispatchers.set(name, dispatcher)
    return dispatcher
  }
}
