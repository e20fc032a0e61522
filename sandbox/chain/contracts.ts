import type { Address } from 'viem'

export { abi as identityRegistryAbi } from './artifacts/IdentityRegistry'
export { abi as reputationRegistryAbi } from './artifacts/ReputationRegistry'
export { abi as smartWalletAbi } from './artifacts/SmartWallet'
export { abi as usdcAbi } from './artifacts/Usdc'

// Every contract sits at the address of the real one, so that the product needs no addresses of the sandbox's.

export const USDC = {
  1: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
  8453: '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913',
  42161: '0xaf88d065e77c8cC2239327C5EDb3A432268e5831',
} as const satisfies Record<number, Address>

export type ChainId = keyof typeof USDC

export const BASE = 8453
export const CHAIN_IDS: readonly ChainId[] = [BASE, 1, 42161]

export const IDENTITY_REGISTRY = '0x8004A169FB4a3325136EB29fA0ceB6D2e539a432'
export const REPUTATION_REGISTRY = '0x8004BAa17C55a88189AE136b182e5fdA19dE9b63'
export const MULTICALL3 = '0xcA11bde05977b3631167028862bE2a173976CA11'

/** The sandbox's own. The product meets it only inside a signature. */
export const SMART_WALLET_FACTORY = '0x6492000000000000000000000000000000006492'
