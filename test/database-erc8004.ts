import type { Address } from 'viem'
import { afterAll, beforeAll, beforeEach } from 'vitest'
import type { Environment } from '@/lib/core/config'
import { BASE } from '@/lib/core/networks'
import { erc8004Feeds } from '@/lib/ingest/erc8004/feed'
import { loadProvenIdentities } from '@/lib/ingest/erc8004/proven'
import type { Feed } from '@/lib/ingest/feed'
import { sweepPage } from '@/lib/ingest/sweep'
import { PROOF_PATH } from '@/lib/protocols/erc8004/proof'
import { type LocalChain, startChain } from '@/sandbox/chain/anvil'
import {
  IDENTITY_REGISTRY,
  identityRegistryAbi,
  REPUTATION_REGISTRY,
  reputationRegistryAbi,
} from '@/sandbox/chain/contracts'
import { askNode } from './anvil'
import { openNight } from './database-sweeps'
import { nightOf, type Site, World } from './database-world'

export const NODE = 'base.rpc.test'
export const GATEWAY = 'ipfs.gateway.test'

export const address = (digits: string): Address => `0x${digits.repeat(40 / digits.length)}`
export const OWNER = address('a1')

export function fileOf(services: Record<string, string>, more: object = {}): object {
  return {
    type: 'https://eips.ethereum.org/EIPS/eip-8004#registration-v1',
    name: 'Almanac',
    description: 'Tides and moons.',
    services: Object.entries(services).map(([name, endpoint]) => ({ name, endpoint })),
    ...more,
  }
}

export const inline = (file: object): string => `data:application/json;base64,${btoa(JSON.stringify(file))}`

/** A host that names these agents of Base as its own. */
export function provingSite(...agentIds: number[]): Site {
  const registrations = agentIds.map((agentId) => ({
    agentId,
    agentRegistry: `${BASE}:${IDENTITY_REGISTRY}`,
  }))
  return ({ url }) => (url.pathname === PROOF_PATH ? { json: { registrations } } : undefined)
}

/** Base on anvil for a file's tests, each of which finds it as new. */
export function useRegistries() {
  let chain: LocalChain
  let snapshot: Address | undefined
  beforeAll(async () => {
    chain = await startChain({ chainId: 8453, timestamp: nightOf(-1).getTime() / 1000 })
  })
  beforeEach(async () => {
    if (snapshot) await chain.client.revert({ id: snapshot })
    snapshot = await chain.client.snapshot()
  })
  afterAll(() => chain.close())

  const write =
    (contract: object) =>
    async (account: Address, functionName: string, ...args: unknown[]) => {
      await chain.client.setBalance({ address: account, value: 10n ** 20n })
      const hash = await chain.client.writeContract({ ...contract, account, functionName, args } as never)
      await chain.client.waitForTransactionReceipt({ hash })
    }
  const identity = write({ address: IDENTITY_REGISTRY, abi: identityRegistryAbi })
  const reputation = write({ address: REPUTATION_REGISTRY, abi: reputationRegistryAbi })
  const node: Site = (asked) => askNode(chain, asked)

  return {
    identity,
    reputation,
    node,
    client: () => chain.client,
    async register(...uris: string[]) {
      for (const uri of uris) await identity(OWNER, 'register', uri)
    },
    rate: (client: Address, agentId: number, value: bigint, tag = 'starred', decimals = 0) =>
      reputation(client, 'giveFeedback', agentId, value, decimals, tag, '', '', '', `0x${'0'.repeat(64)}`),

    async createWorld(env: Environment = {}) {
      const world = await World.create({ ASSAY_SOURCES: 'erc8004', ...env })
      world.sites[NODE] = node
      return world
    },

    /** Makes everything so far final, and sweeps Base for the next night. */
    async sweep(world: World, { agentsPerPage = 500, finalize = true } = {}) {
      if (finalize) await chain.client.mine({ blocks: 2 })
      const [run, context] = [await openNight(world), world.context()]
      const feed = erc8004Feeds(world.config, agentsPerPage)[0] as Feed
      while (!(await sweepPage(context, run, feed)).isDone);
      return world.db.sweep.findFirstOrThrow({ where: { runId: run.id }, include: { run: true } })
    },
  }
}

/** By agent: its endpoints, with a tick where verified, or else why it has none. */
export async function listed({ db }: World): Promise<Record<string, string>> {
  const listings = await db.listing.findMany({
    where: { source: 'erc8004', delistedAt: null },
    include: { endpoints: { include: { endpoint: true } } },
  })
  return Object.fromEntries(
    listings.map(({ key, skipReason, endpoints }) => {
      const urls = endpoints.map(({ endpoint, verified }) => `${endpoint.href}${verified ? ' ✓' : ''}`)
      return [key, skipReason ?? urls.sort().join(', ')]
    }),
  )
}

/** The proofs in force at the latest run, as `service agent`. */
export async function proven({ db }: World): Promise<string[]> {
  const { asOf } = await db.run.findFirstOrThrow({ orderBy: { id: 'desc' } })
  return (await loadProvenIdentities(db, asOf)).map(({ serviceId, agentId }) => `${serviceId} ${agentId}`)
}
