// The gateway's part in trade. Purchases are made when the chains need them, and the bureau is open only before a run.
import { type EvidenceItem, reportingFetch } from '@/client'
import { textDigest } from '@/lib/protocols/reputation/canonical'
import { Journal } from '../chain/journal'
import { type Clock, unixSeconds } from '../clock'
import { GATEWAY } from '../reputation/cast'
import type { Purchase } from './acts'
import { UNSTEADY_SELLER } from './unsteady-till'

/** Their buyers reach them through the gateway. */
const CARRIED = ['api.findwell.test', 'api.pixelplover.test', UNSTEADY_SELLER]

interface Carriage {
  through: typeof fetch
  facts(): Promise<EvidenceItem[]>
}

/** A purchase has a second of its own, which names it, so one that is played twice is recorded once. */
export function carry({ buyer, service, route }: Purchase, clock: Clock, send: typeof fetch): Carriage {
  if (!CARRIED.includes(service.host)) return { through: send, facts: async () => [] }
  const seen: EvidenceItem[] = []
  let requests = 0
  const through = reportingFetch({
    client: {
      async report(_reporter, facts) {
        seen.push(...facts)
        return { receipts: [], duplicates: 0, refused: [] }
      },
    },
    reporter: GATEWAY,
    describe: () => ({
      interaction_id: `purchase-${unixSeconds(clock.now)}-${++requests}`,
      capability: route.tool,
      caller_anchor_hash: textDigest(buyer),
    }),
    fetch: send,
    now: () => clock.now,
    flushMs: Infinity,
  })
  return { through, facts: () => through.flush().then(() => seen) }
}

/** A purchase's facts, or the positions of purchases that the bureau has heard. */
type Note = { facts: EvidenceItem[] } | { heard: number[] }

/** The facts of purchases, until the bureau has heard them. They are on file, and so outlast the process. */
export class Logbook {
  readonly #notes: Journal<Note>

  constructor(path: string) {
    this.#notes = new Journal(path)
  }

  add(facts: EvidenceItem[]): void {
    if (facts.length > 0) this.#note({ facts })
  }

  /** Later ones wait, since the bureau takes nothing from its future. If `send` fails, all are kept. */
  async reportUntil<Answer>(time: string, send: (facts: EvidenceItem[]) => Promise<Answer>): Promise<Answer> {
    const isPast = ({ detail }: EvidenceItem): boolean => 'ended_at' in detail && detail.ended_at <= time
    const notes = this.#notes.read()
    const heard = new Set(notes.flatMap((note) => ('heard' in note ? note.heard : [])))
    const due = notes.flatMap((note, position) =>
      'facts' in note && !heard.has(position) && note.facts.every(isPast) ? [{ ...note, position }] : [],
    )
    const answer = await send(due.flatMap(({ facts }) => facts))
    if (due.length > 0) this.#note({ heard: due.map(({ position }) => position) })
    return answer
  }

  #note(note: Note): void {
    while (!this.#notes.claim(this.#notes.read().length, note));
  }
}
