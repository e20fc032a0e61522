import type { LookupAddress } from 'node:dns'
import { Resolver } from 'node:dns/promises'
import type { LookupFunction } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '@/lib/core/errors'

// Some name servers never answer for one family. RFC 8305 waits this long for the other.
const GRACE_MS = 50
const NO_SUCH_ADDRESS = ['ENOTFOUND', 'ENODATA', 'EBADNAME']

async function addressesOf(resolver: Resolver, hostname: string): Promise<LookupAddress[]> {
  const found: LookupAddress[] = []
  const ask = async (family: 4 | 6): Promise<void> => {
    const addresses = await (family === 4 ? resolver.resolve4(hostname) : resolver.resolve6(hostname))
    found.push(...addresses.map((address) => ({ address, family })))
  }
  const [ipv4, ipv6] = [ask(4), ask(6)]
  try {
    await Promise.any([ipv4, ipv6])
  } catch (error) {
    const isFinal = (error as AggregateError).errors.every((one) => NO_SUCH_ADDRESS.includes(codeOf(one)))
    throw Object.assign(new Error(`${hostname} does not resolve`), {
      code: isFinal ? 'ENOTFOUND' : 'EAI_AGAIN',
    })
  }
  // Many machines have no IPv6 route, so IPv4 is always waited for.
  await ipv4.catch(() => {})
  await Promise.race([ipv6.catch(() => {}), sleep(GRACE_MS)])
  return found.toSorted((one, other) => one.family - other.family)
}

export function createResolver(): Resolver {
  return new Resolver({ timeout: 2000, tries: 2 })
}

/**
 * Asks DNS directly. The system's lookup runs on a pool of a few threads, where a handful of dead domains
 * would keep healthy hosts waiting until they timed out.
 */
export function lookupWith(resolver: Resolver): LookupFunction {
  return (hostname, { all }, done) => {
    addressesOf(resolver, hostname).then(
      (found) => (all ? done(null, found) : done(null, found[0]?.address ?? '', found[0]?.family)),
      (error: Error) => done(error, []),
    )
  }
}
