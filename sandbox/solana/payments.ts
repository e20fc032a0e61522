import { join } from 'node:path'
import type { SolanaReceipt } from '@/lib/api/sandbox/schemas'
import { Refusal } from '@/lib/core/errors'
import { type Clock, IN_THE_PAST } from '../clock'
import { Journal } from '../journal'
import { Ledger, seededSignature } from './ledger'
import { solanaPayment } from './pay'
import { slotAt } from './slots'

const MAX_PAYMENTS = 10_000

interface Payment extends SolanaReceipt {
  slot: number
  url: string
}

interface Book {
  epoch: number
  journal: Journal<Payment>
  ledger: Ledger
  /** How much of the journal the ledger has. */
  position: number
}

/** What visitors have paid on Solana. Like the chains, each epoch has its own, which every process shares. */
export class SolanaPayments {
  #book: Book | undefined

  constructor(
    private readonly clock: Clock,
    private readonly folder: string,
  ) {}

  ledger(): Ledger {
    const book = this.#open()
    for (const { slot, url, payer, amount, signature } of book.journal.read().slice(book.position)) {
      book.ledger.add(slot, solanaPayment(url, payer, amount), signature)
      book.position++
    }
    return book.ledger
  }

  /** It is final at once. */
  pay(url: string, payer: string, instead?: string): SolanaReceipt {
    const amount = String(solanaPayment(url, payer, instead).legs[0]?.amount)
    if (this.clock.isInThePast) throw new Refusal(409, 'in_the_past', IN_THE_PAST)
    const { journal } = this.#open()
    for (;;) {
      const earlier = journal.read()
      if (earlier.length >= MAX_PAYMENTS)
        throw new Refusal(409, 'too_many_payments', `The sandbox takes ${MAX_PAYMENTS} payments on Solana.`)
      const slot = Math.max(slotAt(this.clock.now), earlier.at(-1)?.slot ?? 0)
      const receipt = { signature: seededSignature('visitor', slot, earlier.length), payer, amount }
      if (journal.claim(earlier.length, { ...receipt, slot, url })) return receipt
    }
  }

  #open(): Book {
    const epoch = this.clock.startOf(0).getTime()
    if (this.#book?.epoch !== epoch) {
      const journal = new Journal<Payment>(join(this.folder, `${epoch}.jsonl`))
      this.#book = { epoch, journal, ledger: new Ledger(), position: 0 }
    }
    return this.#book
  }
}
