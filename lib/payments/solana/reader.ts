import type { Entry, EntryPlace, Slot, Solana } from '@/lib/chain/solana'
import { cleanText } from '@/lib/core/text'
import { Halt } from '@/lib/core/verdicts'
import { usdcAccountOf } from '@/lib/protocols/solana/accounts'
import { type Movement, movementsIn } from '@/lib/protocols/solana/transfers'
import type { Conduits } from '@/lib/protocols/transfer'
import type { Tip } from '../scanner'

/** Most wallets have little that is new since the night before. */
const PAGE = { first: 100, later: 1000 }

/** Remembers the latest answers, and no failure. */
function remembering<Key, Answer>(size: number, ask: (key: Key) => Promise<Answer>): typeof ask {
  const answers = new Map<Key, Promise<Answer>>()
  return (key) => {
    const answer = answers.get(key) ?? ask(key)
    answers.set(key, answer)
    answer.catch(() => answers.delete(key))
    if (answers.size > size) answers.delete(answers.keys().next().value as Key)
    return answer
  }
}

/** What the walks down from one tip ask of the chain. What several of them need is fetched once. */
export class Reader {
  readonly #owners = new Map<string, string>()
  readonly #accounts = new Map<string, string>()

  constructor(
    private readonly solana: Solana,
    private readonly conduits: Conduits,
    readonly tip: Tip,
  ) {
    solana.pin(tip.position)
  }

  /** A page of the history of a wallet's USDC account. A transfer to it need not name the wallet itself. */
  history(owner: string, before: EntryPlace | null): Promise<Entry[]> {
    const account = this.#accounts.get(owner) ?? usdcAccountOf(owner)
    this.#accounts.set(owner, account)
    this.#owners.set(account, owner)
    return before ? this.solana.history(account, PAGE.later, before) : this.#firstPage(account)
  }

  readonly movements = remembering(20_000, async (signature: string): Promise<Movement[]> => {
    const transaction = await this.solana.transaction(signature)
    try {
      return movementsIn(transaction, this.conduits, this.#owners)
    } catch (error) {
      const why = cleanText((error as Error).message, 100)
      throw new Halt('not_protocol', `transaction ${signature} cannot be read: ${why}`)
    }
  })

  /** An entry without a time takes its block's, or failing that the next block's. */
  async timeOf({ at, slot }: Entry): Promise<number> {
    return Math.min(at ?? (await this.#blockFrom(slot))?.at ?? Infinity, this.tip.at)
  }

  /** How far back the end of a history shows that there is nothing more. */
  async horizon(): Promise<Slot | null> {
    const { firstKept } = this.solana
    return firstKept === 0 ? { slot: 0, at: 0 } : this.#blockFrom(firstKept)
  }

  readonly #firstPage = remembering(1000, (account: string) => this.solana.history(account, PAGE.first, null))

  readonly #blockFrom = remembering(1000, (slot: number) => this.solana.firstBlockIn(slot, this.tip.position))
}
