import { keccak_256 } from '@noble/hashes/sha3'
import { bytesToHex } from '@noble/hashes/utils'
import bs58 from 'bs58'
import { EVM_ADDRESS, SOLANA_ADDRESS } from './networks'

export function isSolanaAddress(text: string): boolean {
  return SOLANA_ADDRESS.test(text) && bs58.decode(text).length === 32
}

/** In one case, or in EIP-55's. viem has this check, but loading it would slow every command's start. */
export function isCheckedEvmAddress(text: string): boolean {
  if (!EVM_ADDRESS.test(text)) return false
  const digits = text.slice(2)
  const lower = digits.toLowerCase()
  const hash = bytesToHex(keccak_256(lower))
  const checked = lower.replace(/[a-f]/g, (letter, at) =>
    hash.charAt(at) < '8' ? letter : letter.toUpperCase(),
  )
  return [lower, digits.toUpperCase(), checked].includes(digits)
}
