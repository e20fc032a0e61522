import {
  type Address,
  concat,
  encodeFunctionData,
  getCreate2Address,
  type Hex,
  numberToHex,
  pad,
  type SignableMessage,
  serializeErc6492Signature,
  size,
} from 'viem'
import { evmAccount, evmAddress } from '../keys'
import { bytecode } from './artifacts/SmartWallet'
import { abi } from './artifacts/SmartWalletFactory'
import { SMART_WALLET_FACTORY } from './contracts'

// A smart wallet goes by the name of its first owner's key.

/** Ten bytes that return the code which follows them: PUSH2 size, DUP1, PUSH1 10, PUSH0, CODECOPY, PUSH0, RETURN. */
const INIT_CODE = concat(['0x61', numberToHex(size(bytecode), { size: 2 }), '0x80600a5f395ff3', bytecode])

export function smartWalletAddress(owner: string): Address {
  return getCreate2Address({ from: SMART_WALLET_FACTORY, salt: pad(evmAddress(owner)), bytecode: INIT_CODE })
}

/** The call, which anyone may send, that deploys it. */
export function smartWalletDeployment(owner: string): { to: Address; data: Hex } {
  const data = encodeFunctionData({ abi, functionName: 'create', args: [INIT_CODE, evmAddress(owner)] })
  return { to: SMART_WALLET_FACTORY, data }
}

/** Wraps its owner's signature by ERC-6492, so that it holds whether or not the wallet has been deployed. */
export function asSmartWallet(owner: string, signature: Hex): Hex {
  const { to: address, data } = smartWalletDeployment(owner)
  return serializeErc6492Signature({ address, data, signature })
}

export async function signAsSmartWallet(owner: string, message: SignableMessage): Promise<Hex> {
  return asSmartWallet(owner, await evmAccount(owner).signMessage({ message }))
}
