import { Evm } from '@/lib/chain/evm'
import { Solana } from '@/lib/chain/solana'
import { Refusal } from '@/lib/core/errors'
import { BASE, CHAIN_LABELS, type Chain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { Bureau } from '@/lib/reputation/bureau'

const PATIENCE_MS = 60_000

/** The operator's nodes, for one piece of work. */
export class Nodes {
  readonly base: Evm
  readonly solana: Solana
  readonly #signal = AbortSignal.timeout(PATIENCE_MS)

  constructor({ config, http }: Pick<Bureau, 'config' | 'http'>) {
    const context = { config, http, signal: this.#signal }
    this.base = new Evm(context, BASE)
    this.solana = new Solana(context)
  }

  /** Null when no node answers, which must never be taken for "no payment". */
  async attempt<Answer>(question: Promise<Answer>): Promise<Answer | null> {
    try {
      return await question
    } catch (error) {
      if (error instanceof Halt || error === this.#signal.reason) return null
      throw error
    }
  }
}

export function chainUnavailable(chain: Chain): Refusal {
  const why = `${CHAIN_LABELS[chain]} could not be asked just now. Nothing is lost: try again in a moment.`
  return new Refusal(503, 'chain_unavailable', why, { retryAfter: 5 })
}
