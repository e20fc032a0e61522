import {
  type Chain,
  createTestClient,
  defineChain,
  type HttpTransport,
  http,
  type PublicActions,
  publicActions,
  type TestClient,
  type WalletActions,
  walletActions,
} from 'viem'
import { spawnAnvil } from './anvil-process'
import { bytecode as identityRegistry } from './artifacts/IdentityRegistry'
import { bytecode as multicall3 } from './artifacts/Multicall3'
import { bytecode as reputationRegistry } from './artifacts/ReputationRegistry'
import { bytecode as smartWalletFactory } from './artifacts/SmartWalletFactory'
import { bytecode as usdc } from './artifacts/Usdc'
import {
  type ChainId,
  IDENTITY_REGISTRY,
  MULTICALL3,
  REPUTATION_REGISTRY,
  SMART_WALLET_FACTORY,
  USDC,
} from './contracts'

export type ChainClient = TestClient<'anvil', HttpTransport, Chain, undefined> &
  PublicActions<HttpTransport, Chain, undefined> &
  WalletActions<Chain, undefined>

export interface LocalChain {
  url: string
  client: ChainClient
  close(): Promise<void>
}

export interface ChainOptions {
  chainId: ChainId
  /** Of the genesis block, in seconds. The default is now. */
  timestamp?: number
}

/** Older states are dropped. Left to itself, anvil would write them under the home folder. */
const STATES_KEPT = 256

/**
 * An anvil with USDC, the ERC-8004 registries, Multicall3 and a factory of smart wallets. It mines each transaction
 * at once, any address with ether may send without a key, and `finalized` is two blocks behind `latest`.
 */
export async function startChain({ chainId, timestamp }: ChainOptions): Promise<LocalChain> {
  const { url, close } = await spawnAnvil([
    ...['--chain-id', String(chainId), '--slots-in-an-epoch', '1', '--prune-history', String(STATES_KEPT)],
    ...['--base-fee', '0', '--auto-impersonate', '--order', 'fifo'],
    ...['--no-cors', '--no-request-size-limit'],
    ...(timestamp === undefined ? [] : ['--timestamp', String(timestamp)]),
  ])
  const client = connect(chainId, url)
  await Promise.all([
    client.setCode({ address: USDC[chainId], bytecode: usdc }),
    client.setCode({ address: IDENTITY_REGISTRY, bytecode: identityRegistry }),
    client.setCode({ address: REPUTATION_REGISTRY, bytecode: reputationRegistry }),
    client.setCode({ address: MULTICALL3, bytecode: multicall3 }),
    client.setCode({ address: SMART_WALLET_FACTORY, bytecode: smartWalletFactory }),
  ])
  return { url, client, close }
}

function connect(id: ChainId, url: string): ChainClient {
  const chain: Chain = defineChain({
    id,
    name: `Sandbox ${id}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [url] } },
    contracts: { multicall3: { address: MULTICALL3 } },
  })
  const transport = http(url, { retryCount: 0, timeout: 60_000, maxResponseBodySize: false })
  return createTestClient({ mode: 'anvil', chain, transport, cacheTime: 0, pollingInterval: 20 })
    .extend(publicActions)
    .extend(walletActions)
}
