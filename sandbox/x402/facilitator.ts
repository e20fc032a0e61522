import { x402Facilitator } from '@x402/core/facilitator'
import type { FacilitatorClient } from '@x402/core/server'
import type { Network, SupportedResponse } from '@x402/core/types'
import type { FacilitatorEvmSigner } from '@x402/evm'
import { ExactEvmScheme } from '@x402/evm/exact/facilitator'
import { ExactEvmSchemeV1 } from '@x402/evm/exact/v1/facilitator'
import { encodeFunctionData, type Hex } from 'viem'
import type { BazaarName } from '../catalogue/types'
import type { ChainClient } from '../chain/anvil'
import type { Call } from '../chain/chains'
import { BASE, SMART_WALLET_FACTORY } from '../chain/contracts'
import { evmAddress, solanaAddress } from '../keys'
import { NETWORKS } from './networks'

/** Base, as a facilitator needs it. */
export interface Till {
  /** Null while there is no chain yet. */
  open(): Promise<ChainClient | null>
  /** Resolves once the call is mined. */
  send(call: Call): Promise<Hex>
}

/** Each Bazaar settles for the services that it lists first. The private one publishes no signer, and the public one has a host. */
type FacilitatorName = BazaarName | 'private' | 'public'

const CANNOT_SETTLE = 'settlement_unavailable'
/** Version 1 names networks in words, which the SDK's types no longer allow for. */
const BASE_V1 = 'base' as Network

export function supportedBy(name: FacilitatorName): SupportedResponse {
  const feePayer = solanaAddress('facilitator')
  return {
    kinds: [
      { x402Version: 2, scheme: 'exact', network: NETWORKS.base.id },
      { x402Version: 2, scheme: 'exact', network: NETWORKS['base-sepolia'].id },
      { x402Version: 2, scheme: 'exact', network: NETWORKS.solana.id, extra: { feePayer } },
      { x402Version: 1, scheme: 'exact', network: BASE_V1 },
    ],
    extensions: ['bazaar'],
    signers: { 'eip155:*': [evmAddress(holderOf(name))], 'solana:*': [feePayer] },
  }
}

export function settlesOn(network: Network): boolean {
  return network === NETWORKS.base.id || network === BASE_V1
}

/** The SDK's facilitator on Base. Every other network is quoted and then refused. */
export function localFacilitator(name: FacilitatorName, till: Till): FacilitatorClient {
  async function on(network: Network): Promise<x402Facilitator | null> {
    const client = settlesOn(network) ? await till.open() : null
    if (!client) return null
    const signer = signerOf(holderOf(name), client, till)
    return new x402Facilitator()
      .register(
        NETWORKS.base.id,
        new ExactEvmScheme(signer, { eip6492AllowedFactories: [SMART_WALLET_FACTORY] }),
      )
      .registerV1(BASE_V1, new ExactEvmSchemeV1(signer))
  }

  return {
    getSupported: async () => supportedBy(name),
    async verify(payment, terms) {
      const facilitator = await on(terms.network)
      return facilitator?.verify(payment, terms) ?? { isValid: false, invalidReason: CANNOT_SETTLE }
    },
    async settle(payment, terms) {
      const facilitator = await on(terms.network)
      const refusal = { success: false, errorReason: CANNOT_SETTLE, transaction: '', network: terms.network }
      return facilitator?.settle(payment, terms) ?? refusal
    },
  }
}

function holderOf(name: FacilitatorName): string {
  return `facilitator#${name}`
}

function signerOf(from: string, client: ChainClient, till: Till): FacilitatorEvmSigner {
  const sendTransaction: FacilitatorEvmSigner['sendTransaction'] = ({ to, data }) =>
    till.send({ chainId: BASE, from, to, data })
  return {
    getAddresses: () => [evmAddress(from)],
    getCode: client.getCode,
    readContract: client.readContract,
    verifyTypedData: (signed) =>
      client.verifyTypedData(signed as Parameters<ChainClient['verifyTypedData']>[0]),
    sendTransaction,
    writeContract: (call) => sendTransaction({ to: call.address, data: encodeFunctionData(call) }),
    waitForTransactionReceipt: client.getTransactionReceipt,
  }
}
