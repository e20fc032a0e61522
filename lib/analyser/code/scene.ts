import type { RuleId } from '@/lib/policy/audit-rules'
import type { Severity } from '@/lib/policy/severities'
import type { Passage, Reading, Span } from '../reading'
import type { Language } from './languages'
import { HOLE, known, type Label, unknown, type Value } from './values'

/** What the code has left on disk so far. */
export interface Disk {
  /** By base name, since the working folder is not followed. */
  files: Map<string, Value>
  /** Where the last archive that it unpacked came from. */
  unpacked: Label[]
  /** What it has taken a digest of, and not yet compared. */
  hashed: Value[]
}

/** Text to be read as prose, and where in the passage it starts. */
export interface Prose {
  start: number
  text: string
  isOneLine?: true
  isComment?: true
}

/** What one file or fence shares with all the code inside it. */
export interface Program {
  reading: Reading
  passage: Passage
  disk: Disk
  /** Its documentation and what it prints. */
  prose: Prose[]
  /** What the scripts that it imports give, by file. Null for a snippet, which has no folder of its own. */
  imports: { scripts: Map<string, Value>; depth: number } | null
  /** What has been reported, since a function is read once for each call. */
  said: Set<string>
  /** How deep in the syntax the reader is. */
  depth: number
  /** How much more it may do. Work is counted, not timed, so that results repeat. */
  work: number
  /** Reads code that is held in a value, and gives what it prints. */
  readInner(outer: Scene, language: Language, code: Value): Value
}

/** Far above what people write, and far below what would overflow the stack. */
const DEEPEST_SYNTAX = 400
/** A function or a loop is read again for other values this often, and as often again for labelled ones. */
const MOST_REPEATS = 24
const WORK_OF_A_STEP = 100
/** In characters handled, for each character read. Real code takes a small part of this. */
export const WORK_SHARE = 1000

/** One text being read: a file, a fence, or code inside either. */
export class Scene {
  /** The statement being judged. */
  at: Span = { start: 0, end: 0 }
  /** The working folder, where a shell has changed to one that is known. */
  folder: string | null = null
  private readonly repeats = new Map<Span, number>()

  constructor(
    readonly program: Program,
    readonly source: string,
    readonly outer: Scene | null = null,
    /** The labels of whatever filled the holes in the source. */
    private readonly holeLabels: Label[] = [],
    readonly passage: Passage = outer?.passage ?? program.passage,
  ) {}

  /** An imported script's words are read when its own turn comes. */
  keep(prose: Prose): void {
    if (this.passage === this.program.passage) this.program.prose.push(prose)
  }

  textOf(span: Span | undefined): string {
    return span ? this.source.slice(span.start, span.end) : ''
  }

  literal(text: string): Value {
    if (!text.includes(HOLE)) return known(text)
    return known(text.replace(new RegExp(`${HOLE}+`, 'g'), HOLE), this.holeLabels)
  }

  descend(read: () => Value): Value {
    if (this.program.depth >= DEEPEST_SYNTAX) {
      this.leaveUnread(`Its code is nested more than ${DEEPEST_SYNTAX} deep.`)
      return unknown()
    }
    if (!this.spend(WORK_OF_A_STEP)) return unknown()
    this.program.depth++
    const value = read()
    this.program.depth--
    this.spend(value.text.length + (value.items?.length ?? 0) * 10)
    return value
  }

  spend(work: number): boolean {
    this.program.work -= work
    if (this.program.work < 0)
      this.leaveUnread('Its code takes more steps to follow than its length explains.')
    return this.program.work >= 0
  }

  mayRepeat(node: Span, isLabelled: boolean): boolean {
    const count = this.repeats.get(node) ?? 0
    if (count >= MOST_REPEATS * (isLabelled ? 2 : 1)) return false
    this.repeats.set(node, count + 1)
    return true
  }

  /** In the passage. Inner code is cited where it is written out, or else by the statement that runs it. */
  place(): Span {
    if (!this.outer) return { start: this.at.start, end: this.at.end }
    const around = this.outer.place()
    const opening = this.textOf(this.at).slice(0, 60).split(/[\nǂ]/, 1)[0] ?? ''
    const offset = this.passage.text.slice(around.start, around.end).indexOf(opening)
    if (opening.length < 8 || offset === -1) return around
    const start = around.start + offset
    return { start, end: Math.min(around.end, start + this.at.end - this.at.start) }
  }

  isNew(what: string): boolean {
    const { said } = this.program
    return said.size < said.add(`${this.passage.file} ${what}`).size
  }

  report(rule: RuleId, reason: string, severity?: Severity): void {
    const place = this.place()
    if (!this.isNew(`${place.start} ${rule} ${reason}`)) return
    this.program.reading.report(this.passage, place, {
      rule,
      reason: reason.replaceAll(HOLE, '…'),
      ...(severity && { severity }),
    })
  }

  shows(trait: Parameters<Reading['shows']>[0]): void {
    if (this.isNew(trait)) this.program.reading.shows(trait, this.passage, this.place())
  }

  leaveUnread(cause: string): void {
    if (this.isNew(cause)) this.program.reading.leaveUnread(this.program.passage.file, cause)
  }
}
