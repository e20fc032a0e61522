import {
  encodeDeployData,
  erc6492SignatureValidatorAbi,
  erc6492SignatureValidatorByteCode,
  type Hex,
  hashMessage,
} from 'viem'
import type { Evm } from './evm'
import { rpcFailureIn } from './rpc'

/**
 * Asks a smart wallet whether it signed a text (ERC-1271, or ERC-6492 before it is deployed). It fails when no node
 * answers, where viem's `verifyMessage` would call the signature false.
 */
export async function walletAccepts(evm: Evm, wallet: Hex, text: string, signature: Hex): Promise<boolean> {
  const data = encodeDeployData({
    abi: erc6492SignatureValidatorAbi,
    bytecode: erc6492SignatureValidatorByteCode,
    args: [wallet, hashMessage(text), signature],
  })
  try {
    return Number(await evm.pool.request('eth_call', [{ data }, 'latest'])) === 1
  } catch (error) {
    if (rpcFailureIn(error)?.fault === 'revert') return false
    throw error
  }
}
