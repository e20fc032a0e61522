import type { Persona } from '@/lib/api/sandbox/schemas'
import { parseJson } from '@/lib/core/json'
import { announceEthereumWallet } from './ethereum-wallet'
import { Keyring } from './keyring'
import { announceSolanaWallet } from './solana-wallet'

const STORED_AS = 'assay sandbox persona'

/** One for as long as the document lasts, since neither standard lets a wallet take back its announcement. */
let keyring: Keyring | null = null

/** A browser may have storage switched off. The choice then lasts until a reload. */
export function lastPersona(): Persona | undefined {
  try {
    return keyring?.persona ?? (parseJson(localStorage.getItem(STORED_AS) ?? '') as Persona | undefined)
  } catch {
    return undefined
  }
}

/** Makes the wallet this persona, on this page and the next. The first choice announces the wallet. */
export function choosePersona(persona: Persona): void {
  if (!keyring) {
    keyring = new Keyring(persona)
    announceEthereumWallet(keyring)
    announceSolanaWallet(keyring)
  }
  keyring.become(persona)
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(persona))
  } catch {}
}
