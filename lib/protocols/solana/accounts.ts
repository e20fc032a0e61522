import { PublicKey } from '@solana/web3.js'
import bs58 from 'bs58'
import { SOLANA, USDC } from '@/lib/core/networks'

export const PROGRAMS = {
  token: 'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA',
  associatedToken: 'ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL',
  computeBudget: 'ComputeBudget111111111111111111111111111111',
  memo: 'MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr',
  lighthouse: 'L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95',
  channels: 'CHNLxYvVA28MJP9PrFuDXccuoGXAx7jBacfLEkahyGsX',
} as const

/** Where x402 sends a wallet's USDC. It is derived and not looked up, since it may have been closed. */
export function usdcAccountOf(owner: string): string {
  const seeds = [owner, PROGRAMS.token, USDC[SOLANA]].map((address) => bs58.decode(address))
  return PublicKey.findProgramAddressSync(seeds, new PublicKey(PROGRAMS.associatedToken))[0].toBase58()
}
