import type { Config } from '@/lib/core/config'
import { MINUTE_MS } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import type { FeedListings } from '@/lib/ingest/store'
import type { HttpClient } from '@/lib/net/client'
import { CARD_PATHS } from '@/lib/protocols/a2a/card'
import { byTurn, HOST_MINUTES } from './budget'
import { fairProber } from './fair-prober'
import { inLanes } from './lanes'
import type { NetworkWatch } from './network-watch'
import { skippedProbe } from './probe'
import type { ListedTarget } from './records'
import { Robots } from './robots'
import type { Stores } from './stores'
import type { Outbound } from './visit'
import { advertisedAgent, advertisedRoutes } from './well-known'

export interface ProbeContext {
  config: Config
  db: Database
  http: HttpClient
  network: NetworkWatch
  signal: AbortSignal
}

/**
 * Where a host's well-known files are sought: the origin that has been listed longest, HTTPS first. Only the most
 * trusted listings have a say, or a stranger could point us at an empty port and so take the files away.
 */
function mainOrigin(targets: ListedTarget[]): URL {
  // On a chain or a market, as in our own form, anyone can list anything under no name.
  const isFromSource = (feed: string): boolean => /^(?:bazaar|mcp-registry):/.test(feed)
  const trusted = [
    targets.filter(({ verified }) => verified),
    targets.filter(({ feeds }) => feeds.some(isFromSource)),
  ].find((some) => some.length > 0)
  const origins = (trusted ?? targets).map(({ href }) => new URL(href).origin)
  return new URL(origins.find((origin) => origin.startsWith('https:')) ?? origins[0] ?? '')
}

/** What the host advertises, where that is known tonight and may change its endpoints. */
async function readWellKnown(
  outbound: Outbound,
  host: string,
  targets: ListedTarget[],
): Promise<FeedListings[]> {
  const origin = mainOrigin(targets)
  const [cardFeed, manifestFeed] = [`well-known:${host}:card`, `well-known:${host}:manifest`]
  const listsOwnCard = targets.some(
    ({ protocol, href }) => protocol === 'a2a' && CARD_PATHS.some((path) => href === origin.origin + path),
  )
  const found = [
    { feed: cardFeed, listings: listsOwnCard ? null : await advertisedAgent(outbound, origin) },
    { feed: manifestFeed, listings: await advertisedRoutes(outbound, origin) },
  ]
  return found.flatMap(({ feed, listings }) =>
    listings && (listings.length > 0 || targets.some(({ feeds }) => feeds.includes(feed)))
      ? { feed, listings }
      : [],
  )
}

function inTurn({ hostBudget }: Config, targets: ListedTarget[]): ListedTarget[] {
  return byTurn(targets, hostBudget, ({ lastRun, wasConfirmed }) => ({
    run: lastRun,
    confirmed: wasConfirmed,
  }))
}

/** One night's visit to one host. Gives the number of probes stored. */
export async function probeHost(
  context: ProbeContext,
  stores: Stores,
  host: string,
  listed: ListedTarget[],
): Promise<number> {
  const { config, http, network } = context
  // A probe would record a failure of our database as its own. The host is better visited again.
  const unstored = new AbortController()
  const throwIfStopped = (): void => {
    context.signal.throwIfAborted()
    unstored.signal.throwIfAborted()
  }
  throwIfStopped()
  const outbound: Outbound = {
    http,
    robots: new Robots(http),
    timeoutMs: config.timeoutMs,
    keep: (toolList) => stores.toolList(toolList).catch((error: unknown) => unstored.abort(error)),
  }
  const deadline = Date.now() + HOST_MINUTES * MINUTE_MS
  const probe = fairProber(outbound, network)

  const probed = await network.whileWatching(async () => {
    const advertised = await readWellKnown(outbound, host, listed)
    throwIfStopped()
    const targets = advertised.length > 0 ? await stores.advertised(host, advertised) : listed
    return inLanes(inTurn(config, targets), async ({ id, protocol, href, listings }, turn) => {
      throwIfStopped()
      const url = new URL(href)
      const result =
        turn < config.hostBudget && Date.now() < deadline
          ? await probe({ protocol, url, listings })
          : skippedProbe(outbound, url, new Halt('host_budget'))
      return { endpointId: id, result, at: new Date() }
    })
  })
  throwIfStopped()
  await stores.probes(probed)
  return probed.length
}
