import { encodeFunctionData, type Hex } from 'viem'
import { serviceAt } from '../catalogue'
import type { Call } from '../chain/chains'
import { identityRegistryAbi as abi, IDENTITY_REGISTRY } from '../chain/contracts'
import type { Act, Scene } from '../economy/acts'
import { evmAccount, evmAddress } from '../keys'
import { uriOf } from './files'
import { COLLECTOR, IDENTITIES, type Identity } from './roster'

const AGENT_WALLET_SET = [
  { name: 'agentId', type: 'uint256' },
  { name: 'newWallet', type: 'address' },
  { name: 'owner', type: 'address' },
  { name: 'deadline', type: 'uint256' },
] as const

export function registrations(): Scene {
  return IDENTITIES.flatMap((identity) => {
    const uri = identity.publishesOn === undefined ? uriOf(identity) : ''
    const register = byOwner(identity, encodeFunctionData({ abi, functionName: 'register', args: [uri] }))
    const isPaidElsewhere =
      serviceAt(identity.host).x402 && !identity.keepsOwnWallet && identity.unproven !== 'impostor'
    return isPaidElsewhere ? [register, setAgentWallet(identity, identity.host)] : [register]
  })
}

export function identityChangesOn(day: number): Scene {
  return [
    ...IDENTITIES.filter(({ publishesOn }) => publishesOn === day).map(publish),
    ...IDENTITIES.filter(({ soldOn }) => soldOn === day).map(sell),
  ]
}

/** The new wallet signs its consent. */
function setAgentWallet(identity: Identity, wallet: string): Act {
  return async (time) => {
    const [agentId, newWallet, deadline] = [BigInt(identity.agentId), evmAddress(wallet), BigInt(time + 60)]
    const { chainId } = identity
    const signature = await evmAccount(wallet).signTypedData({
      domain: {
        name: 'ERC8004IdentityRegistry',
        version: '1',
        chainId,
        verifyingContract: IDENTITY_REGISTRY,
      },
      types: { AgentWalletSet: AGENT_WALLET_SET },
      primaryType: 'AgentWalletSet',
      message: { agentId, newWallet, owner: evmAddress(identity.owner), deadline },
    })
    const args = [agentId, newWallet, deadline, signature] as const
    return byOwner(identity, encodeFunctionData({ abi, functionName: 'setAgentWallet', args }))
  }
}

function publish(identity: Identity): Call {
  const args = [BigInt(identity.agentId), uriOf(identity)] as const
  return byOwner(identity, encodeFunctionData({ abi, functionName: 'setAgentURI', args }))
}

function sell(identity: Identity): Call {
  const args = [evmAddress(identity.owner), evmAddress(COLLECTOR), BigInt(identity.agentId)] as const
  return byOwner(identity, encodeFunctionData({ abi, functionName: 'transferFrom', args }))
}

function byOwner({ chainId, owner }: Identity, data: Hex): Call {
  return { chainId, from: owner, to: IDENTITY_REGISTRY, data }
}
