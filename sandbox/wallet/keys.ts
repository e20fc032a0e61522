import { sign } from 'node:crypto'
import { type Hex, toBytes, toHex } from 'viem'
import type { Persona } from '@/lib/api/sandbox/schemas'
import { signAsSmartWallet, smartWalletAddress } from '../chain/smart-wallet'
import { evmAccount, evmAddress, solanaAddress, solanaKey } from '../keys'

interface Keys {
  addressOf(holder: string): string
  sign(holder: string, message: Hex): Promise<Hex>
}

export const KEYS: Record<Persona['kind'], Keys> = {
  evm: { addressOf: evmAddress, sign: (holder, raw) => evmAccount(holder).signMessage({ message: { raw } }) },
  smart: { addressOf: smartWalletAddress, sign: (holder, raw) => signAsSmartWallet(holder, { raw }) },
  solana: {
    addressOf: solanaAddress,
    sign: async (holder, message) => toHex(sign(null, toBytes(message), solanaKey(holder))),
  },
}
