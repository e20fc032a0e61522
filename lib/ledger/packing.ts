// An event as the ledger's `event` column holds it. A report reads observations by the hundred thousand, and
// JSON.parse would take most of its time, so one is five numbers and then a short JSON array, which few differ in.
import { type Event, isObservation, type Observation } from '@/lib/scoring/reputation/events'

type Shape = [
  kind: Observation['kind'],
  capability: Observation['capability'],
  outcome: Observation['outcome'],
  transport?: Observation['transport'],
  checks?: Observation['checks'],
  excluded?: Observation['excluded'],
  mark?: Observation['mark'],
]

const [SPACE, ZERO] = [' '.charCodeAt(0), '0'.charCodeAt(0)]

export function packEvent(event: Event): string {
  if (!isObservation(event)) return `${JSON.stringify(event)}\n`
  const { seq, interaction, party, endedAt, latencyMs } = event
  const { kind, capability, outcome, transport, checks, excluded, mark } = event
  const shape: Shape = [kind, capability, outcome, transport, checks, excluded, mark]
  while (shape.length > 3 && shape.at(-1) === null) shape.pop()
  return `${seq} ${interaction} ${party} ${endedAt} ${latencyMs ?? ''} ${JSON.stringify(shape)}\n`
}

class Reader {
  #place = 0
  readonly #shapes = new Map<string, Shape>()

  constructor(private readonly text: string) {}

  *events(): Generator<Event> {
    while (this.#place < this.text.length)
      yield this.text[this.#place] === '{' ? JSON.parse(this.#restOfLine()) : this.#observation()
  }

  #observation(): Observation {
    const seq = this.#number() ?? 0
    const interaction = this.#number() ?? 0
    const party = this.#number() ?? 0
    const endedAt = this.#number() ?? 0
    const latencyMs = this.#number()
    const shape = this.#shape()
    return {
      seq,
      kind: shape[0],
      capability: shape[1],
      interaction,
      party,
      endedAt,
      outcome: shape[2],
      excluded: shape[5] ?? null,
      transport: shape[3] ?? null,
      latencyMs,
      checks: shape[4] ?? null,
      mark: shape[6] ?? null,
    }
  }

  /** Digits up to a space. Null if there are none. */
  #number(): number | null {
    const { text } = this
    const start = this.#place
    let end = start
    let value = 0
    for (let code = text.charCodeAt(end); code > SPACE; code = text.charCodeAt(++end))
      value = value * 10 + (code - ZERO)
    this.#place = end + 1
    return end === start ? null : value
  }

  #shape(): Shape {
    const json = this.#restOfLine()
    const known = this.#shapes.get(json)
    if (known) return known
    const shape: Shape = JSON.parse(json)
    this.#shapes.set(json, shape)
    return shape
  }

  #restOfLine(): string {
    const [start, end] = [this.#place, this.text.indexOf('\n', this.#place)]
    if (end < 0) throw new SyntaxError('A packed event has no end')
    this.#place = end + 1
    return this.text.slice(start, end)
  }
}

/** Reads packed events that follow one another. */
export function unpackEvents(joined: string): Event[] {
  return Array.from(new Reader(joined).events())
}
