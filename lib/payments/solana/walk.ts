import { RpcFailure } from '@/lib/chain/rpc'
import type { Entry, EntryPlace, Slot } from '@/lib/chain/solana'
import { isSolanaAddress } from '@/lib/core/address-checks'
import { asHalt, Halt } from '@/lib/core/verdicts'
import { mergeSpans, type Span } from '@/lib/graph/coverage'
import type { Transfer } from '@/lib/protocols/transfer'
import type { Watch, WatchProgress } from '../scanner'
import { type Cursor, holds, marksOf, type Place, readCursor } from './cursor'
import type { Reader } from './reader'

const ENTRIES_PER_TURN = 16
const UNSUPPORTED_VERSION = -32015

export interface Turn {
  transfers: Transfer[]
  progress: WatchProgress
  /** Why something was left as a gap. */
  problem: Halt | null
  /** The nodes would not list the wallet's history. */
  isLost: boolean
}

/** One watch's way from the tip back to its `since`, a few transactions at a turn. */
export class Walk {
  readonly #place: Place
  #marks: EntryPlace[]
  #known: Span[]
  #page: Entry[] = []
  #isDone = false
  #found = { transfers: [] as Transfer[], spans: [] as Span[], problem: null as Halt | null }

  constructor(
    private readonly reader: Reader,
    private readonly watch: Watch,
  ) {
    const { position: tip, at } = reader.tip
    const { place, marks } = readCursor(watch.cursor)
    this.#place = place?.tip === tip ? place : { tip, turns: 0, before: null, ceiling: { slot: tip, at } }
    this.#marks = marks
    this.#known = watch.spans
  }

  /** How many it has had in this run. */
  get turns(): number {
    return this.#place.turns
  }

  get isDone(): boolean {
    return this.#isDone
  }

  async turn(): Promise<Turn> {
    const { watch } = this
    this.#found = { transfers: [], spans: [], problem: null }
    this.#place.turns++
    let isLost = false
    try {
      if (isSolanaAddress(watch.address) && !this.#isWhole()) await this.#advance()
      else this.#isDone = true
    } catch (error) {
      if (!(error instanceof Halt)) throw error
      this.#found.problem = error
      this.#isDone = isLost = true
    }
    const { transfers, problem } = this.#found
    const spans = mergeSpans(this.#found.spans)
    this.#known = mergeSpans([...this.#known, ...spans])
    this.#marks = marksOf(this.#known, this.#marks)
    const cursor: Cursor = { place: this.#isDone ? null : { ...this.#place }, marks: this.#marks }
    return { transfers, progress: { watch, spans, cursor, isDone: this.#isDone }, problem, isLost }
  }

  #isWhole(): boolean {
    return this.#known.some((span) => holds(span, this.#place.tip) && span.since <= this.watch.since)
  }

  async #advance(): Promise<void> {
    if (this.#page.length === 0)
      this.#page = await this.reader.history(this.watch.address, this.#place.before)
    if (this.#page.length === 0) return this.#end()

    const { wanted, next } = await this.#takeWanted()
    const outcomes = await Promise.all(wanted.map((entry) => this.#read(entry).catch(asHalt)))
    for (const [index, entry] of wanted.entries()) this.#settle(entry, outcomes[index] ?? [])
    // Going on would only spend calls on nodes that are failing.
    if (wanted.length === ENTRIES_PER_TURN && outcomes.every(isNodeFailure)) this.#isDone = true
    else next?.()
  }

  /** Takes entries off the page up to one that ends the stretch, and says what to do about that one. */
  async #takeWanted(): Promise<{ wanted: (Entry & Slot)[]; next?: () => void }> {
    const wanted: (Entry & Slot)[] = []
    for (let lookups = 0; wanted.length + lookups < ENTRIES_PER_TURN && this.#page[0]; ) {
      const entry = this.#page[0]
      this.#page = this.#page.slice(1)
      this.#place.before = { signature: entry.signature, slot: entry.slot }
      if (entry.slot > this.#place.tip) continue
      const span = this.#known.find((known) => holds(known, entry.slot))
      if (span) return { wanted, next: () => this.#passOver(span, entry) }
      const at = await this.reader.timeOf(entry).catch(asHalt)
      if (at instanceof Halt)
        return { wanted, next: () => this.#settle({ ...entry, at: this.#place.ceiling.at }, at) }
      if (at <= this.watch.since) return { wanted, next: () => this.#finishAbove({ slot: entry.slot, at }) }
      if (!entry.hasFailed) wanted.push({ ...entry, at })
      else if (entry.at === null) lookups++
    }
    return { wanted }
  }

  async #read({ signature, slot, at }: Entry & Slot): Promise<Transfer[]> {
    const { address, direction } = this.watch
    return (await this.reader.movements(signature))
      .filter(({ sender, recipient }) => (direction === 'in' ? recipient : sender) === address)
      .map((movement) => ({ ...movement, transaction: signature, position: slot, at }))
  }

  #settle(entry: Entry & Slot, outcome: Transfer[] | Halt): void {
    // The entry's own slot may hold more, so it is whole only once the walk has come to an earlier one.
    this.#coverAbove(entry)
    this.#marks.push(entry)
    if (outcome instanceof Halt) {
      this.#found.problem = outcome
      this.#place.ceiling = { slot: entry.slot - 1, at: entry.at - 1 }
    } else this.#found.transfers.push(...outcome)
  }

  #passOver(span: Span, entry: Entry): void {
    this.#coverAbove({ slot: span.from - 1, at: span.since })
    this.#isDone = span.since <= this.watch.since
    const inSpan = this.#page.filter(({ slot }) => slot >= span.from)
    this.#page = this.#page.slice(inSpan.length)
    const last = inSpan.at(-1) ?? entry
    const [oldest] = marksOf([span], this.#page.length > 0 ? [last] : [last, ...this.#marks])
    this.#place.before = oldest ?? null
  }

  #finishAbove(floor: Slot): void {
    this.#coverAbove(floor)
    this.#isDone = true
  }

  async #end(): Promise<void> {
    const horizon = await this.reader.horizon()
    this.#isDone = true
    if (horizon) this.#coverAbove({ slot: horizon.slot - 1, at: horizon.at })
    const spans = [...this.#known, ...this.#found.spans]
    if (!spans.some(({ since }) => since <= this.watch.since) && (horizon?.at ?? Infinity) > this.watch.since)
      this.#found.problem = new Halt('not_found', 'the node does not keep enough history')
  }

  #coverAbove({ slot, at }: Slot): void {
    const { ceiling } = this.#place
    if (slot >= ceiling.slot) return
    this.#found.spans.push({ from: slot + 1, to: ceiling.slot, since: at, until: ceiling.at })
    // Slots share seconds, and one that holds a gap must stay unaccounted for.
    this.#place.ceiling = { slot, at: Math.min(at, ceiling.at) }
  }
}

function isNodeFailure(outcome: unknown): boolean {
  return outcome instanceof RpcFailure && outcome.code !== UNSUPPORTED_VERSION
}
