import type { Evidence } from '@/lib/protocols/transfer'
import type { Flow } from './flows'
import { Column } from './packed/column'
import { NONE, Numbering } from './packed/numbering'
import { TransactionLists } from './packed/transaction-lists'

/** Flows by column, since millions of them would not fit in memory as objects. Only `add` writes to it. */
export class FlowTable {
  readonly addresses = new Numbering<string>()
  readonly amounts = new Numbering<bigint>()
  readonly grades = new Numbering<Evidence | null>()
  /** These five hold numbers from the three above. */
  readonly sender = new Column(Int32Array)
  readonly recipient = new Column(Int32Array)
  readonly payer = new Column(Int32Array)
  readonly amount = new Column(Int32Array)
  readonly evidence = new Column(Int32Array)
  readonly count = new Column(Float64Array)
  readonly at = new Column(Float64Array)
  readonly transactions = new TransactionLists()

  constructor(flows: Iterable<Flow> = []) {
    for (const flow of flows) this.add(flow)
  }

  get length(): number {
    return this.at.length
  }

  add(flow: Flow): void {
    const sender = this.#numberOf(flow.sender)
    this.sender.push(sender)
    this.recipient.push(this.#numberOf(flow.recipient))
    if (flow.payer === null) this.payer.push(NONE)
    else this.payer.push(flow.payer === flow.sender ? sender : this.#numberOf(flow.payer))
    this.amount.push(this.amounts.add(flow.amount))
    this.evidence.push(this.grades.add(flow.evidence))
    this.count.push(flow.count)
    this.at.push(flow.at)
    this.transactions.push(flow.transactions)
  }

  #numberOf(address: string): number {
    const known = this.addresses.find(address)
    // A string that was cut from a longer one keeps all of that alive, and a copy does not.
    return known === NONE ? this.addresses.add(JSON.parse(JSON.stringify(address))) : known
  }
}
