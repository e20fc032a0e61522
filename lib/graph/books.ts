import type { Evidence } from '@/lib/protocols/transfer'
import type { FlowTable } from './flow-table'
import { type Flow, isVerified, type Payment, volumeOf } from './flows'
import { Groups } from './packed/groups'
import { NONE, type Numbering } from './packed/numbering'

/** A row of the table. Its transactions are unpacked only if they are asked for. */
class Entry implements Flow {
  readonly sender: string
  readonly recipient: string
  readonly payer: string | null
  readonly evidence: Evidence | null
  readonly amount: bigint
  readonly count: number
  readonly at: number

  constructor(
    private readonly table: FlowTable,
    private readonly row: number,
    payer: number,
  ) {
    this.sender = table.addresses.keyOf(table.sender.at(row))
    this.recipient = table.addresses.keyOf(table.recipient.at(row))
    this.payer = payer === NONE ? null : table.addresses.keyOf(payer)
    this.evidence = table.grades.keyOf(table.evidence.at(row))
    this.amount = table.amounts.keyOf(table.amount.at(row))
    this.count = table.count.at(row)
    this.at = table.at.at(row)
  }

  get transactions(): string[] {
    return this.table.transactions.at(this.row)
  }
}

class PaymentEntry extends Entry implements Payment {
  open = volumeOf(this)
  excluded: Payment['excluded'] = []
}

/** Some flows of each address, in time order. They are made anew each time, so keep few. */
export interface FlowsByAddress<Kind extends Flow> {
  keys(): string[]
  get(address: string): Kind[]
  values(): Kind[][]
}

/**
 * The flows as the rules see them, numbered in time order. Only the payments that a rule has touched are kept as
 * objects, and they are few.
 */
export class Books {
  readonly addresses: Numbering<string>
  readonly length: number
  readonly #table: FlowTable
  readonly #rows: Int32Array
  readonly #isSeller: Uint8Array
  readonly #isConduit: Uint8Array
  readonly #isPayment: Uint8Array
  readonly #edited = new Map<number, Payment>()

  constructor(table: FlowTable, sellers: Iterable<string>, conduits: Iterable<string>) {
    const { addresses, length, at } = table
    this.addresses = addresses
    this.length = length
    this.#table = table
    const rows = Array.from({ length }, (_, row) => row)
    this.#rows = new Int32Array(rows.sort((one, other) => at.at(one) - at.at(other)))
    this.#isSeller = addresses.flag(sellers)
    this.#isConduit = addresses.flag(conduits)
    this.#isPayment = new Uint8Array(length).map((_, flow) => {
      const row = this.#rowOf(flow)
      const evidence = table.grades.keyOf(table.evidence.at(row))
      const amount = table.amounts.keyOf(table.amount.at(row))
      return Number(this.isSeller(this.recipientOf(flow)) && isVerified({ evidence, amount }))
    })
  }

  isSeller(address: number): boolean {
    return this.#isSeller[address] === 1
  }

  isPayment(flow: number): boolean {
    return this.#isPayment[flow] === 1
  }

  /** A named conduit is never a payer. */
  payerOf(flow: number): number {
    const payer = this.#table.payer.at(this.#rowOf(flow))
    return payer === NONE || this.#isConduit[payer] === 1 ? NONE : payer
  }

  /** Whose money it was, as far as can be seen. */
  sourceOf(flow: number): number {
    const payer = this.payerOf(flow)
    return payer === NONE ? this.#table.sender.at(this.#rowOf(flow)) : payer
  }

  recipientOf(flow: number): number {
    return this.#table.recipient.at(this.#rowOf(flow))
  }

  volumeOf(flow: number): bigint {
    const { amounts, amount, count } = this.#table
    const row = this.#rowOf(flow)
    return volumeOf({ amount: amounts.keyOf(amount.at(row)), count: count.at(row) })
  }

  timeOf(flow: number): number {
    return this.#table.at.at(this.#rowOf(flow))
  }

  /** A flow as it stands. Changes to it may be lost. */
  read(flow: number): Flow | Payment {
    const [row, payer] = [this.#rowOf(flow), this.payerOf(flow)]
    if (!this.isPayment(flow)) return new Entry(this.#table, row, payer)
    return this.#edited.get(flow) ?? new PaymentEntry(this.#table, row, payer)
  }

  /** A payment for a rule to change. */
  edit(flow: number): Payment {
    const payment = this.read(flow) as Payment
    this.#edited.set(flow, payment)
    return payment
  }

  edited(): Iterable<Payment> {
    return this.#edited.values()
  }

  /** Files each flow under an address, or under NONE to leave it out. */
  by<Kind extends Flow>(addressOf: (flow: number) => number): FlowsByAddress<Kind> {
    const { addresses } = this
    const groups = new Groups(this.length, addresses.size, addressOf)
    const keys = (): string[] => addresses.filter((address) => groups.sizeOf(address) > 0)
    const get = (address: string): Kind[] =>
      groups.map(addresses.find(address), (flow) => this.read(flow) as Kind)
    return { keys, get, values: () => keys().map(get) }
  }

  #rowOf(flow: number): number {
    return this.#rows[flow] as number
  }
}
