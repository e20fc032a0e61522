import type { NetworkName, Service } from '../catalogue/types'
import { BASE, USDC } from '../chain/contracts'
import { evmAddress, solanaAddress } from '../keys'

interface UsdcNetwork {
  id: `${string}:${string}`
  asset: string
  extra: Record<string, string>
  addressOf(holder: string): string
}

export const NETWORKS: Record<NetworkName, UsdcNetwork> = {
  base: {
    id: 'eip155:8453',
    asset: USDC[BASE],
    extra: { name: 'USD Coin', version: '2' },
    addressOf: evmAddress,
  },
  'base-sepolia': {
    id: 'eip155:84532',
    asset: '0x036CbD53842c5426634e7929541eC2318f3dCF7e',
    extra: { name: 'USDC', version: '2' },
    addressOf: evmAddress,
  },
  solana: {
    id: 'solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp',
    asset: 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v',
    extra: { feePayer: solanaAddress('facilitator') },
    addressOf: solanaAddress,
  },
}

export function networksOf(service: Service): NetworkName[] {
  return service.x402?.networks ?? ['base']
}
