import type { Hex } from 'viem'
import type { Persona } from '@/lib/api/sandbox/schemas'
import { callApi } from '../ui/call-api'

export const WALLET_NAME = 'Sandbox wallet'

/** Both standards require an icon. */
export const WALLET_ICON = `data:image/svg+xml;base64,${btoa(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96"><rect width="96" height="96" rx="16" fill="#855600"/></svg>',
)}` as const

/** Whom the wallet is at present. The keys stay in the sandbox, which signs for it. */
export class Keyring {
  readonly #listeners: (() => void)[] = []

  constructor(public persona: Persona) {}

  become(persona: Persona): void {
    if (persona.address === this.persona.address) return
    this.persona = persona
    for (const listener of this.#listeners) listener()
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener)
  }

  sign(message: Hex): Promise<Hex> {
    return this.#ask({ message })
  }

  /** By EIP-712, given as JSON. */
  signTypedData(typedData: string): Promise<Hex> {
    return this.#ask({ typedData })
  }

  async #ask(what: object): Promise<Hex> {
    const { kind, holder } = this.persona
    return (await callApi<{ signature: Hex }>('/api/sandbox/signatures', { kind, holder, ...what })).signature
  }
}
