import { encodeFunctionData, zeroHash } from 'viem'
import type { Call } from '../chain/chains'
import { reputationRegistryAbi as abi, REPUTATION_REGISTRY } from '../chain/contracts'
import { IDENTITIES, type Identity } from './roster'

type Tag = 'starred' | 'uptime' | 'responseTime'

/** To the host's first identity. */
export function giveFeedback(from: string, host: string, tag: Tag, value: number, decimals = 0): Call {
  const { chainId, agentId } = identityOf(host)
  const args = [BigInt(agentId), BigInt(value), decimals, tag, '', `http://${host}/`, '', zeroHash] as const
  const data = encodeFunctionData({ abi, functionName: 'giveFeedback', args })
  return { chainId, from, to: REPUTATION_REGISTRY, data }
}

/** `index` counts that rater's feedback to that identity, from 1. */
export function revokeFeedback(from: string, host: string, index: number): Call {
  const { chainId, agentId } = identityOf(host)
  const data = encodeFunctionData({
    abi,
    functionName: 'revokeFeedback',
    args: [BigInt(agentId), BigInt(index)],
  })
  return { chainId, from, to: REPUTATION_REGISTRY, data }
}

function identityOf(host: string): Identity {
  const identity = IDENTITIES.find((candidate) => candidate.host === host)
  if (!identity) throw new RangeError(`${host} has no identity`)
  return identity
}
