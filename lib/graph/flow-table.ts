import type { Evidence } from '@/lib/protocols/transfer'
import type { Flow } from './flows'
import { NONE, Numbering } from './packed/numbering'
import { withRoomFor } from './packed/room'
import { TransactionLists } from './packed/transaction-lists'

/** Where a row's fields lie among its integers, and among its floats. */
const INTEGERS = { sender: 0, recipient: 1, payer: 2, amount: 3, evidence: 4, width: 5 } as const
const FLOATS = { count: 0, at: 1, width: 2 } as const

/** Flows as rows of numbers, since millions of them would not fit in memory as objects. */
export class FlowTable {
  length = 0
  /** Senders, recipients and payers are given by their numbers in this. */
  readonly addresses = new Numbering<string>()
  readonly #amounts = new Numbering<bigint>()
  readonly #grades = new Numbering<Evidence | null>()
  readonly #transactions = new TransactionLists()
  #integers = new Int32Array()
  #floats = new Float64Array()

  constructor(flows: Iterable<Flow> = []) {
    for (const flow of flows) this.add(flow)
  }

  add(flow: Flow): void {
    const [integers, floats] = [this.length * INTEGERS.width, this.length * FLOATS.width]
    this.#integers = withRoomFor(this.#integers, integers + INTEGERS.width)
    this.#floats = withRoomFor(this.#floats, floats + FLOATS.width)
    const sender = this.#numberOf(flow.sender)
    this.#integers[integers + INTEGERS.sender] = sender
    this.#integers[integers + INTEGERS.recipient] = this.#numberOf(flow.recipient)
    this.#integers[integers + INTEGERS.payer] =
      flow.payer === flow.sender ? sender : this.#numberOf(flow.payer)
    this.#integers[integers + INTEGERS.amount] = this.#amounts.add(flow.amount)
    this.#integers[integers + INTEGERS.evidence] = this.#grades.add(flow.evidence)
    this.#floats[floats + FLOATS.count] = flow.count
    this.#floats[floats + FLOATS.at] = flow.at
    this.#transactions.push(flow.transactions)
    this.length++
  }

  senderOf(row: number): number {
    return this.#integer(row, INTEGERS.sender)
  }

  recipientOf(row: number): number {
    return this.#integer(row, INTEGERS.recipient)
  }

  /** NONE if it is hidden. */
  payerOf(row: number): number {
    return this.#integer(row, INTEGERS.payer)
  }

  amountOf(row: number): bigint {
    return this.#amounts.keyOf(this.#integer(row, INTEGERS.amount))
  }

  evidenceOf(row: number): Evidence | null {
    return this.#grades.keyOf(this.#integer(row, INTEGERS.evidence))
  }

  countOf(row: number): number {
    return this.#floats[row * FLOATS.width + FLOATS.count] as number
  }

  timeOf(row: number): number {
    return this.#floats[row * FLOATS.width + FLOATS.at] as number
  }

  transactionsOf(row: number): string[] {
    return this.#transactions.at(row)
  }

  #integer(row: number, field: number): number {
    return this.#integers[row * INTEGERS.width + field] as number
  }

  #numberOf(address: string | null): number {
    if (address === null) return NONE
    const known = this.addresses.find(address)
    // A string that was cut from a longer one keeps all of that alive, and a copy does not.
    return known === NONE ? this.addresses.add(JSON.parse(JSON.stringify(address))) : known
  }
}
