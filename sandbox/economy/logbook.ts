import type { EvidenceItem } from '@/client'
import { Journal } from '../journal'

/** A purchase's facts, or the positions of purchases that the bureau has heard. */
type Note = { facts: EvidenceItem[] } | { heard: number[] }

/**
 * The facts of purchases, on file until the bureau has heard them. Purchases are made when the chains need them,
 * and the bureau is open only before a run.
 */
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
