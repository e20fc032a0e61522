import { type Address, parseAbi } from 'viem'
import { ARBITRUM, BASE, ETHEREUM, type EvmChain } from '@/lib/core/networks'

/** Each chain's service registry, and the bridger that mirrors its services into ERC-8004. */
export const OLAS_CONTRACTS: Record<EvmChain, { registry: Address; bridger: Address }> = {
  [BASE]: {
    registry: '0x3C1fF68f5aa342D296d4DEe4Bb1cACCA912D95fE',
    bridger: '0x67722c823010CEb4BED5325fE109196C0f67D053',
  },
  [ETHEREUM]: {
    registry: '0x48b6af7B12C71f09e2fC8aF4855De4Ff54e775cA',
    bridger: '0x461A76074596F080dfba414532Ab51280611B8e6',
  },
  [ARBITRUM]: {
    registry: '0xE3607b00E75f6405248323A9417ff6b39B244b50',
    bridger: '0x22bE6fDcd3e29851B29b512F714C328A00A96B83',
  },
}

export const SERVICE_REGISTRY_ABI = parseAbi([
  'struct Service { uint96 securityDeposit; address multisig; bytes32 configHash; uint32 threshold; uint32 maxNumAgentInstances; uint32 numAgentInstances; uint8 state; uint32[] agentIds; }',
  'function totalSupply() view returns (uint256)',
  'function getService(uint256 serviceId) view returns (Service)',
])

export const BRIDGER_ABI = parseAbi([
  'function mapServiceIdAgentIds(uint256 serviceId) view returns (uint256)',
])
