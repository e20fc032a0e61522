import type { SolanaSignInInput } from '@solana/wallet-standard-features'
import {
  BaseError,
  type Hex,
  ResourceUnavailableRpcError,
  type TypedDataDefinition,
  UserRejectedRequestError,
} from 'viem'
import { dig } from '@/lib/core/json'

/** A connected account. Its errors are fit to show. */
export interface BrowserWallet {
  /** CAIP-2, of the chain that the wallet is set to. */
  network: string
  /** An EVM address is in lower case. */
  address: string
  /** A Solana wallet that can is given a sign-in as `signInInput`, which lets it check the site's name. */
  sign(text: string, signInInput?: SolanaSignInInput | null): Promise<string>
  /** An EVM wallet's: signs EIP-712 data, after switching to Base if it is set to another chain. */
  signOnBase?(data: TypedDataDefinition): Promise<Hex>
}

/** A wallet that has announced itself to the page. */
export interface Offer {
  key: string
  name: string
  kind: 'EVM' | 'Solana'
  connect(): Promise<unknown>
}

export interface Wallets {
  offers: Offer[]
  connection: { name: string; wallet: BrowserWallet } | null
  disconnect(): void
}

/** Why a wallet did not do what it was asked, which is named as in "to sign". */
export function describeWalletError(error: unknown, asked: string): string {
  const code = dig(error, 'code')
  const cause = error instanceof BaseError ? error.details || error.shortMessage : dig(error, 'message')
  // The Wallet Standard has no code for a refusal.
  if (
    code === UserRejectedRequestError.code ||
    /user (?:rejected|denied|declined|cancel)/i.test(String(cause))
  )
    return `The request ${asked} was refused in the wallet.`
  if (code === ResourceUnavailableRpcError.code)
    return 'The wallet has an earlier request open. Answer that first.'
  return `The wallet failed ${asked}${cause ? ` (${cause})` : ''}.`
}

export function failToSign(error: unknown): never {
  throw new Error(`${describeWalletError(error, 'to sign')} Nothing was sent.`)
}
