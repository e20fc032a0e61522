import { type Address, BaseError } from 'viem'
import { Evm, MULTICALL3 } from '@/lib/chain/evm'
import { rpcFailureIn } from '@/lib/chain/rpc'
import type { EvmChain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import { BRIDGER_ABI, OLAS_CONTRACTS, SERVICE_REGISTRY_ABI } from '@/lib/protocols/olas/contracts'
import { cidOf, type OlasService } from '@/lib/protocols/olas/service'
import { feedIdOf } from './erc8004/stage'
import type { FeedContext } from './feed'

const IN_ONE_CALL = {
  multicallAddress: MULTICALL3,
  batchSize: 0,
  // Otherwise viem reports an outage as a failure of each call.
  allowFailure: false,
} as const
const NON_EXISTENT = 0

/** Whatever the node or a contract does wrong is the source's failure. Our own bugs still surface. */
function blameSource(error: unknown): never {
  if (!(error instanceof BaseError)) throw error
  throw rpcFailureIn(error) ?? new Halt('not_protocol', 'an Olas contract gave an unreadable answer')
}

/** The Olas contracts of one chain, at its latest block: the next sweep mends whatever a reorg undoes. */
export class OlasChain {
  readonly #evm: Evm

  constructor(
    private readonly context: FeedContext,
    private readonly chain: EvmChain,
  ) {
    this.#evm = new Evm(context, chain)
  }

  /** Ids run from 1 to this. A chain with no registry has none. */
  async serviceCount(): Promise<number> {
    const address = OLAS_CONTRACTS[this.chain].registry
    if (!(await this.#hasCode(address))) return 0
    const call = { address, abi: SERVICE_REGISTRY_ABI, functionName: 'totalSupply' } as const
    return Number(await this.#evm.client.readContract(call).catch(blameSource))
  }

  async services(ids: number[]): Promise<OlasService[]> {
    if (ids.length === 0) return []
    const address = OLAS_CONTRACTS[this.chain].registry
    const contracts = ids.map(
      (id) =>
        ({ address, abi: SERVICE_REGISTRY_ABI, functionName: 'getService', args: [BigInt(id)] }) as const,
    )
    const services = await this.#evm.client.multicall({ contracts, ...IN_ONE_CALL }).catch(blameSource)
    if (services.some(({ state }) => state === NON_EXISTENT))
      throw new Halt('not_found', 'the node lacks a service that the registry counts')
    return services.map(({ configHash }, index) => ({ id: String(ids[index]), cid: cidOf(configHash) }))
  }

  /** Those of the services that we already list as ERC-8004 agents. The chain is asked only if we list any. */
  async mirrored(ids: string[]): Promise<string[]> {
    const { listing } = this.context.db
    const listed = { feed: feedIdOf(this.chain), delistedAt: null }
    const address = OLAS_CONTRACTS[this.chain].bridger
    if (ids.length === 0 || !(await listing.findFirst({ where: listed, select: { id: true } }))) return []
    if (!(await this.#hasCode(address))) return []

    const contracts = ids.map(
      (id) =>
        ({ address, abi: BRIDGER_ABI, functionName: 'mapServiceIdAgentIds', args: [BigInt(id)] }) as const,
    )
    const agentIds = await this.#evm.client.multicall({ contracts, ...IN_ONE_CALL }).catch(blameSource)
    // The bridger gives 0 for a service that it has not mirrored, though an agent 0 exists.
    const mapped = agentIds.filter((agentId) => agentId !== 0n).map(String)
    const agents = await listing.findMany({
      where: { ...listed, key: { in: mapped } },
      select: { key: true },
    })
    return ids.filter((_, index) => agents.some(({ key }) => key === String(agentIds[index])))
  }

  async #hasCode(address: Address): Promise<boolean> {
    const code = await this.#evm.pool.request('eth_getCode', [address, 'latest'])
    if (typeof code !== 'string')
      throw new Halt('not_protocol', 'the node does not say what code is at an address')
    return code !== '0x'
  }
}
