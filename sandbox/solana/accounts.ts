import { PublicKey } from '@solana/web3.js'
import { remember } from '@/lib/core/maps'
import { NETWORKS } from '../x402/networks'

export const MINT = NETWORKS.solana.asset

export const PROGRAMS = {
  system: '11111111111111111111111111111111',
  token: 'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA',
  associatedToken: 'ATokenGPvbdGVxr1b2hvZbsiqW5xWH25efTNsLJA8knL',
  computeBudget: 'ComputeBudget111111111111111111111111111111',
  memo: 'MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr',
  channels: 'CHNLxYvVA28MJP9PrFuDXccuoGXAx7jBacfLEkahyGsX',
} as const

const derived = new Map<string, string>()

/** A wallet's associated token account. */
export function accountOf(owner: string, mint = MINT): string {
  return remember(derived, owner + mint, () => {
    const seeds = [owner, PROGRAMS.token, mint].map((address) => new PublicKey(address).toBuffer())
    const [account] = PublicKey.findProgramAddressSync(seeds, new PublicKey(PROGRAMS.associatedToken))
    return account.toBase58()
  })
}
