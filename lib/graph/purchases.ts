import type { Books } from './books'
import { openVolume, type Payment, total } from './flows'
import { Groups } from './packed/groups'
import { NONE } from './packed/numbering'
import { Pairs } from './packed/pairs'

/** All that one payer paid one seller. */
export interface Purchase {
  readonly number: number
  readonly payer: string
  readonly seller: string
  paid: bigint
  /** Null until a rule asks for them. */
  payments: Payment[] | null
}

/** Who bought from whom. Payers, and each one's purchases, are in the order in which they began. */
export class Purchases {
  readonly #books: Books
  readonly #all: Purchase[] = []
  readonly #ends: Pairs
  readonly #byPayer: Groups
  readonly #flows: Groups

  constructor(books: Books, isPurchase: (flow: number) => boolean) {
    this.#books = books
    this.#ends = new Pairs(books.length)
    this.#flows = new Groups(books.length, books.length, (flow) =>
      isPurchase(flow) ? this.#add(flow) : NONE,
    )
    this.#byPayer = new Groups(this.#all.length, books.addresses.size, (one) => this.#ends.fromOf(one))
  }

  payers(): string[] {
    const { members } = this.#byPayer
    const isFirst = (one: number): boolean => members[this.#byPayer.startOf(this.#ends.fromOf(one))] === one
    return this.#all.filter(({ number }) => isFirst(number)).map(({ payer }) => payer)
  }

  by(payer: string): Purchase[] {
    return this.#byPayer.map(this.#books.addresses.find(payer), (one) => this.#all[one] as Purchase)
  }

  between(payer: string, seller: string): Purchase | undefined {
    const { addresses } = this.#books
    return this.#all[this.#ends.find(addresses.find(payer), addresses.find(seller))]
  }

  /** In time order, for a rule to change. */
  paymentsOf(purchase: Purchase): Payment[] {
    purchase.payments ??= this.#flows.map(purchase.number, (flow) => this.#books.edit(flow))
    return purchase.payments
  }

  #add(flow: number): number {
    const books = this.#books
    const [payer, seller] = [books.payerOf(flow), books.recipientOf(flow)]
    const number = this.#ends.add(payer, seller)
    if (number === this.#all.length)
      this.#all.push({
        number,
        payer: books.addresses.keyOf(payer),
        seller: books.addresses.keyOf(seller),
        paid: 0n,
        payments: null,
      })
    const purchase = this.#all[number] as Purchase
    purchase.paid += books.volumeOf(flow)
    return number
  }
}

export function paidVolume(purchases: readonly Purchase[]): bigint {
  return total(purchases.map(({ paid }) => paid))
}

/** What no rule has excluded. */
export function unexplainedVolume({ paid, payments }: Purchase): bigint {
  return payments ? openVolume(payments) : paid
}
