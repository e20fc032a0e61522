import pLimit from 'p-limit'
import { storeContent } from '@/lib/audits/contents'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import { MINUTE_MS } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import type { Database } from '@/lib/db/client'
import { replaceListings } from '@/lib/ingest/store'
import type { HttpClient } from '@/lib/net/client'
import { CARD_PATHS } from '@/lib/protocols/a2a/card'
import { byTurn, HOST_MINUTES } from './budget'
import { fairProber } from './fair-prober'
import type { NetworkWatch } from './network-watch'
import { skippedProbe } from './probe'
import { type ListedTarget, loadLastAsked, loadTargets, storeProbes } from './records'
import { Robots } from './robots'
import type { Outbound } from './visit'
import { advertisedAgent, advertisedRoutes } from './well-known'

const PROBES_AT_ONCE_PER_HOST = 4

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

/** Lists what the host advertises. Gives whether that may have changed its endpoints. */
async function readWellKnown(
  { db, signal }: ProbeContext,
  outbound: Outbound,
  run: Run,
  host: string,
  targets: ListedTarget[],
): Promise<boolean> {
  const origin = mainOrigin(targets)
  const [cardFeed, manifestFeed] = [`well-known:${host}:card`, `well-known:${host}:manifest`]
  const listsOwnCard = targets.some(
    ({ protocol, href }) => protocol === 'a2a' && CARD_PATHS.some((path) => href === origin.origin + path),
  )
  const found = [
    { feed: cardFeed, listings: listsOwnCard ? null : await advertisedAgent(outbound, origin) },
    { feed: manifestFeed, listings: await advertisedRoutes(outbound, origin) },
  ]
  signal.throwIfAborted()
  let mayHaveChanged = false
  for (const { feed, listings } of found) {
    if (listings === null || (listings.length === 0 && !targets.some(({ feeds }) => feeds.includes(feed))))
      continue
    await db.$transaction((tx) => replaceListings(tx, { source: 'well-known', feed, at: run.asOf }, listings))
    mayHaveChanged = true
  }
  return mayHaveChanged
}

async function inTurn({ config, db }: ProbeContext, targets: ListedTarget[]): Promise<ListedTarget[]> {
  if (targets.length <= PROBES_AT_ONCE_PER_HOST && targets.length <= config.hostBudget) return targets
  const lastAsked = await loadLastAsked(
    db,
    targets.map(({ id }) => id),
  )
  return byTurn(targets, config.hostBudget, ({ id }) => lastAsked.get(id) ?? { run: 0, confirmed: false })
}

/** One night's visit to one host. Gives the number of probes stored. */
export async function probeHost(
  context: ProbeContext,
  run: Run,
  host: string,
  listed: ListedTarget[],
): Promise<number> {
  const { config, db, http, network, signal } = context
  signal.throwIfAborted()
  const outbound: Outbound = {
    http,
    robots: new Robots(http),
    timeoutMs: config.timeoutMs,
    keep: (toolList) => storeContent(db, toolList, new Date()),
  }
  const deadline = Date.now() + HOST_MINUTES * MINUTE_MS
  const probe = fairProber(outbound, network)

  const targets = (await readWellKnown(context, outbound, run, host, listed))
    ? await loadTargets(db, run, [host])
    : listed
  const probed = await pLimit(PROBES_AT_ONCE_PER_HOST).map(
    await inTurn(context, targets),
    async ({ id, protocol, href, listings }, turn) => {
      signal.throwIfAborted()
      const url = new URL(href)
      const result =
        turn < config.hostBudget && Date.now() < deadline
          ? await probe({ protocol, url, listings })
          : skippedProbe(outbound, url, new Halt('host_budget'))
      return { endpointId: id, result, at: new Date() }
    },
  )
  signal.throwIfAborted()
  await storeProbes(db, run, probed)
  return probed.length
}
