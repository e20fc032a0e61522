import bs58 from 'bs58'
import { addTo } from '@/lib/core/maps'
import { seededBytes } from '../seeded'
import { accountOf, MINT } from './accounts'
import type { Draft } from './drafts'

/** A token account's balance. `before` is undefined when the transaction creates the account. */
interface Balance {
  account: string
  owner: string
  mint: string
  before: bigint | undefined
  after: bigint
}

export interface Landed extends Draft {
  signature: string
  slot: number
  /** The fee payer first. */
  keys: string[]
  balances: Balance[]
}

function keysOf({ feePayer, instructions, legs, references = [] }: Draft): string[] {
  const named = instructions
    .flat()
    .flatMap((one) => [...('accounts' in one ? one.accounts : []), one.programId])
  // A transfer names its sender, who signs, but only its recipient's token account.
  const parties = legs.flatMap(({ from, to, mint }) => [from, accountOf(from, mint), accountOf(to, mint)])
  return [...new Set([feePayer, ...parties, ...references, ...named])]
}

export function seededSignature(...seed: (string | number)[]): string {
  return bs58.encode(Buffer.concat([0, 1].map((half) => seededBytes('solana-signature', ...seed, half))))
}

/** Transactions in the order of their slots. Nothing is executed or signed, and a sender always has enough. */
export class Ledger {
  readonly #bySignature = new Map<string, Landed>()
  readonly #byAddress = new Map<string, Landed[]>()
  readonly #holdings = new Map<string, bigint>()
  #lastSlot = 0

  add(slot: number, draft: Draft, signature = this.#nextSignature(slot)): Landed {
    if (slot < this.#lastSlot) throw new RangeError(`Slot ${slot} is before the ledger's last`)
    this.#lastSlot = slot
    const landed = { ...draft, signature, slot, keys: keysOf(draft), balances: this.#apply(draft) }
    this.#bySignature.set(signature, landed)
    for (const key of landed.keys) addTo(this.#byAddress, key, landed)
    return landed
  }

  find(signature: string): Landed | undefined {
    return this.#bySignature.get(signature)
  }

  /** Oldest first. */
  historyOf(address: string): readonly Landed[] {
    return this.#byAddress.get(address) ?? []
  }

  #nextSignature(slot: number): string {
    return seededSignature(slot, this.#bySignature.size)
  }

  #apply({ legs, fails }: Draft): Balance[] {
    const balances = new Map<string, Balance>()
    const change = (owner: string, mint: string, amount: bigint): void => {
      const account = accountOf(owner, mint)
      const before = this.#holdings.get(account)
      const balance = balances.get(account) ?? { account, owner, mint, before, after: before ?? 0n }
      balances.set(account, balance)
      if (fails) return
      balance.after += amount
      if (balance.after >= 0n) return
      balance.before = (balance.before ?? 0n) - balance.after
      balance.after = 0n
    }
    for (const { from, to, amount, mint = MINT } of legs) {
      change(from, mint, -amount)
      change(to, mint, amount)
    }
    for (const { account, after } of balances.values()) this.#holdings.set(account, after)
    return [...balances.values()]
  }
}
