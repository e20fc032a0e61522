import { sign } from 'node:crypto'
import bs58 from 'bs58'
import { evmAccount, solanaAddress, solanaKey } from '@/sandbox/keys'
import type { Site } from './database-site'

export interface TestWallet {
  address: string
  network?: string
  sign(message: string): Promise<string>
}

export function evmWallet(name: string): TestWallet {
  const account = evmAccount(name)
  return { address: account.address.toLowerCase(), sign: (message) => account.signMessage({ message }) }
}

export function solanaWallet(name: string): TestWallet {
  return {
    address: solanaAddress(name),
    sign: async (message) => bs58.encode(sign(null, Buffer.from(message), solanaKey(name))),
  }
}

/** The body that redeems a new challenge. */
export async function answerChallenge(site: Site, wallet: TestWallet, asked = {}, as = null) {
  const body = { address: wallet.address, network: wallet.network, ...asked }
  const { data, detail } = await site.call('POST /api/v1/challenges', { as, body })
  if (!data) throw new Error(detail)
  return { nonce: data.nonce, signature: await wallet.sign(data.message) }
}
