import { remember } from '@/lib/core/maps'
import type { FlowTable } from './flow-table'
import { type Flow, isVerified, type Payment, volumeOf } from './flows'
import { Groups } from './packed/groups'
import { NONE, type Numbering } from './packed/numbering'

/** Few flows ever have their transactions cited, so `read` leaves them packed. */
const UNCITED: string[] = []
const KINDS = { other: 0, payment: 1, edited: 2 }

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
  readonly #kinds: Uint8Array
  readonly #edited = new Map<number, Payment>()

  constructor(table: FlowTable, sellers: Iterable<string>, conduits: Iterable<string>) {
    const { addresses, length } = table
    this.addresses = addresses
    this.length = length
    this.#table = table
    const rows = Array.from({ length }, (_, row) => row)
    this.#rows = new Int32Array(rows.sort((one, other) => table.timeOf(one) - table.timeOf(other)))
    this.#isSeller = addresses.flag(sellers)
    this.#isConduit = addresses.flag(conduits)
    this.#kinds = new Uint8Array(length).map((_, flow) => {
      const row = this.#rowOf(flow)
      const evidence = table.evidenceOf(row)
      const amount = table.amountOf(row)
      return this.isSeller(this.recipientOf(flow)) && isVerified({ evidence, amount })
        ? KINDS.payment
        : KINDS.other
    })
  }

  isSeller(address: number): boolean {
    return this.#isSeller[address] === 1
  }

  isPayment(flow: number): boolean {
    return this.#kinds[flow] !== KINDS.other
  }

  /** A named conduit is never a payer. */
  payerOf(flow: number): number {
    const payer = this.#table.payerOf(this.#rowOf(flow))
    return payer === NONE || this.#isConduit[payer] === 1 ? NONE : payer
  }

  /** Whose money it was, as far as can be seen. */
  sourceOf(flow: number): number {
    const payer = this.payerOf(flow)
    return payer === NONE ? this.#table.senderOf(this.#rowOf(flow)) : payer
  }

  recipientOf(flow: number): number {
    return this.#table.recipientOf(this.#rowOf(flow))
  }

  volumeOf(flow: number): bigint {
    const row = this.#rowOf(flow)
    return volumeOf({ amount: this.#table.amountOf(row), count: this.#table.countOf(row) })
  }

  timeOf(flow: number): number {
    return this.#table.timeOf(this.#rowOf(flow))
  }

  /** A flow as it stands, to be counted. It names its transactions only if a rule has changed it. */
  read(flow: number): Flow | Payment {
    if (this.#kinds[flow] === KINDS.edited) return this.#edited.get(flow) as Payment
    return this.#unpack(flow, UNCITED)
  }

  /** A flow as it came, with its transactions. */
  cite(flow: number): Flow {
    return this.#unpack(flow, this.#table.transactionsOf(this.#rowOf(flow)))
  }

  /** A payment for a rule to change. */
  edit(flow: number): Payment {
    this.#kinds[flow] = KINDS.edited
    return remember(this.#edited, flow, () => this.cite(flow) as Payment)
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

  /** Spelling out the fields is far faster than spreading them. */
  #unpack(flow: number, transactions: string[]): Flow | Payment {
    const [table, row, number] = [this.#table, this.#rowOf(flow), this.payerOf(flow)]
    const sender = this.addresses.keyOf(table.senderOf(row))
    const recipient = this.addresses.keyOf(table.recipientOf(row))
    const payer = number === NONE ? null : this.addresses.keyOf(number)
    const evidence = table.evidenceOf(row)
    const amount = table.amountOf(row)
    const count = table.countOf(row)
    const at = table.timeOf(row)
    if (!this.isPayment(flow)) return { sender, recipient, payer, evidence, amount, count, at, transactions }
    const open = volumeOf({ amount, count })
    return { sender, recipient, payer, evidence, amount, count, at, transactions, open, excluded: [] }
  }

  #rowOf(flow: number): number {
    return this.#rows[flow] as number
  }
}
