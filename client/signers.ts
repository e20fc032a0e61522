import type { Signer } from '../lib/protocols/reputation/keys'

/** A viem account, or anything else that signs a text by EIP-191. */
export interface Wallet {
  address: string
  signMessage(parameters: { message: string }): Promise<string>
}

export function walletSigner(wallet: Wallet): Signer {
  return { key: wallet.address, sign: (message) => wallet.signMessage({ message }) }
}
