interface Network {
  /** CAIP-2. */
  id: string
  /** What x402 version 1 calls it. */
  name: string
  testnet?: true
  usdc?: string
}

export const BASE = 'eip155:8453'
export const ETHEREUM = 'eip155:1'
export const ARBITRUM = 'eip155:42161'
export const SOLANA = 'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp'

export const EVM_CHAINS = [BASE, ETHEREUM, ARBITRUM] as const
export type EvmChain = (typeof EVM_CHAINS)[number]
/** A network that Assay reads. */
export type Chain = EvmChain | typeof SOLANA

export const CHAIN_LABELS: Record<Chain, string> = {
  [BASE]: 'Base',
  [ETHEREUM]: 'Ethereum',
  [ARBITRUM]: 'Arbitrum',
  [SOLANA]: 'Solana',
}

export const USDC = {
  [BASE]: '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913',
  [ETHEREUM]: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48',
  [ARBITRUM]: '0xaf88d065e77c8cc2239327c5edb3a432268e5831',
  [SOLANA]: 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v',
} as const satisfies Record<Chain, string>

const NETWORKS: Network[] = [
  { id: BASE, name: 'base', usdc: USDC[BASE] },
  { id: ETHEREUM, name: 'ethereum', usdc: USDC[ETHEREUM] },
  { id: 'eip155:137', name: 'polygon', usdc: '0x3c499c542cef5e3811e1192ce70d8cc03d5c3359' },
  { id: ARBITRUM, name: 'arbitrum', usdc: USDC[ARBITRUM] },
  { id: 'eip155:43114', name: 'avalanche', usdc: '0xb97ef9ef8734c71904d8002f8b6bc66dd9c48a6e' },
  { id: SOLANA, name: 'solana', usdc: USDC[SOLANA] },
  { id: 'eip155:14', name: 'flare' },
  { id: 'eip155:143', name: 'monad' },
  { id: 'eip155:988', name: 'stable' },
  { id: 'eip155:1329', name: 'sei' },
  { id: 'eip155:1514', name: 'story' },
  { id: 'eip155:2741', name: 'abstract' },
  { id: 'eip155:3338', name: 'peaq' },
  { id: 'eip155:4326', name: 'megaeth' },
  { id: 'eip155:4689', name: 'iotex' },
  { id: 'eip155:41923', name: 'educhain' },
  { id: 'eip155:42220', name: 'celo' },
  { id: 'eip155:1328', name: 'sei-testnet', testnet: true },
  { id: 'eip155:2201', name: 'stable-testnet', testnet: true },
  { id: 'eip155:10143', name: 'monad-testnet', testnet: true },
  { id: 'eip155:11124', name: 'abstract-testnet', testnet: true },
  { id: 'eip155:43113', name: 'avalanche-fuji', testnet: true },
  { id: 'eip155:80002', name: 'polygon-amoy', testnet: true },
  { id: 'eip155:84532', name: 'base-sepolia', testnet: true },
  { id: 'eip155:11155111', name: 'sepolia', testnet: true },
  { id: 'eip155:324705682', name: 'skale-base-sepolia', testnet: true },
  { id: 'solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1', name: 'solana-devnet', testnet: true },
]

const byIdOrName = new Map(
  NETWORKS.flatMap(
    (network) =>
      [
        [network.id, network],
        [network.name, network],
      ] as const,
  ),
)

export function findNetwork(idOrName: string): Network | undefined {
  return byIdOrName.get(idOrName)
}

/** CAIP-2 where the name is known. An unfamiliar network keeps its own spelling. */
export function networkId(idOrName: string): string {
  return findNetwork(idOrName)?.id ?? idOrName
}

export const EVM_ADDRESS = /^0x[0-9a-f]{40}$/i
export const SOLANA_ADDRESS = /^[1-9A-HJ-NP-Za-km-z]{32,44}$/

/** EVM addresses ignore case. Solana's do not. */
export function normalAddress(address: string): string {
  return EVM_ADDRESS.test(address) ? address.toLowerCase() : address
}
