import { createHash } from 'node:crypto'
import { uniqueBy } from '@/lib/core/collections'
import { formatCount } from '@/lib/core/text'
import { AUDIT_RULES, type AuditRule } from '@/lib/policy/audit-rules'
import type { Analysis, Finding, Unread } from '@/lib/policy/findings'
import { isAtLeast, SEVERITIES } from '@/lib/policy/severities'
import { compareText } from './content'
import { locate, printable, printablePath, QUOTE_LENGTH } from './quote'
import type { Passage, Publisher, Reading, Sighting, Span } from './reading'
import { findKeyShapes, readSecrets } from './secrets/find'
import { Redactor } from './secrets/redactor'

export const REPORT_LIMITS = { findings: 1000, ofOneKindInAFile: 100, calls: 500 } as const
const REASON_LENGTH = 600

type Draft = Omit<Finding, 'id'>
type Trait = Parameters<Reading['shows']>[0]

/** The reading of one skill, of the files outside the skills, or of a tool list. */
export interface Account extends Reading {
  drafts: Map<string, Draft>
  unread: Unread[]
  /** Gives the text that a file's findings are quoted from, and looks for secrets in it. */
  open(passage: Passage): void
}

function inReportOrder(one: Draft, other: Draft): number {
  return (
    SEVERITIES.indexOf(other.severity) - SEVERITIES.indexOf(one.severity) ||
    compareText(one.file, other.file) ||
    one.line - other.line ||
    compareText(one.rule, other.rule)
  )
}

export function draftsOf({ drafts }: Account, group: AuditRule['group']): Draft[] {
  return [...drafts.values()].filter(({ rule }) => AUDIT_RULES[rule].group === group).sort(inReportOrder)
}

function noteOfCut(first: Draft, reason: string): Draft {
  return {
    ...first,
    rule: 'layout',
    severity: 'note',
    reason,
    fix: 'Mend those that are listed, and audit it again.',
  }
}

/** Turns what the readers see into a report's findings. */
export class Collector {
  readonly #accounts: Account[] = []
  readonly #texts = new Map<string, string>()
  #current: { file: string; lines: string[] } | null = null
  readonly #counts = new Map<string, number>()
  readonly #calls = new Set<string>()
  readonly #cuts: Draft[] = []
  readonly #redactor = new Redactor()

  openAccount(publisher: Publisher): Account {
    const traits = new Map<Trait, [Passage, Span]>()
    const account: Account = {
      publisher,
      drafts: new Map(),
      unread: [],
      open: (passage) => {
        this.#texts.set(passage.file, passage.text)
        const shapes = findKeyShapes(passage.text)
        for (const { span } of shapes) this.#redactor.learn(passage.text.slice(span.start, span.end))
        readSecrets(account, passage, shapes)
      },
      report: (passage, span, sighting) => this.#record(account, passage, span, sighting),
      leaveUnread: (file, cause) => void account.unread.push({ file, cause }),
      calls: (url) => void (url.host && this.#calls.add(`${url.protocol}//${url.host}${url.pathname}`)),
      shows: (trait, passage, span) => {
        if (traits.has(trait) || traits.set(trait, [passage, span]).size < 3) return
        const [input, data] = (['untrusted-input', 'private-data'] as const).map((name) => {
          const [seen, at] = traits.get(name) ?? [passage, span]
          return `${seen.file}:${this.#locate(seen, at).line}`
        })
        const reason = `It takes in untrusted text (${input}), reaches private data (${data}), and sends data here.`
        account.report(...(traits.get('sending') ?? [passage, span]), { rule: 'exposed-data-path', reason })
      },
    }
    this.#accounts.push(account)
    return account
  }

  /** For any of the publisher's words that a report holds. */
  publish(text: string, maxLength: number): string {
    return printable(this.#redactor.redact(text.slice(0, maxLength)), maxLength)
  }

  finish(): Pick<Analysis, 'findings' | 'capabilities' | 'format' | 'unread' | 'calls'> {
    const findings = this.#identify(this.#capped('fault', 'faults'))
    const capabilities = this.#identify(this.#capped('capability', 'capabilities'))
    const format = this.#identify([...this.#capped('format', 'format notes'), ...this.#cuts.slice(0, 100)])
    const unread = uniqueBy(
      this.#accounts.flatMap((account) => account.unread),
      ({ file }) => file,
    )
      .map(({ file, cause }) => ({ file: printablePath(file), cause: this.publish(cause, REASON_LENGTH) }))
      .sort((one, other) => compareText(one.file, other.file))
    const calls = [...this.#calls]
      .slice(0, REPORT_LIMITS.calls)
      .map((url) => (this.publish(url, QUOTE_LENGTH) === url ? url : url.replace(/(?<=\/\/[^/]*\/).*/, '')))
    return { findings, capabilities, format, unread, calls: [...new Set(calls)].sort() }
  }

  /** What is not a text file, such as a link, is quoted from the passage. */
  #locate(passage: Passage, span: Span): { line: number; text: string } {
    const { file } = passage
    const text = this.#texts.get(file)
    if (text === undefined) return locate([passage.text], passage, span)
    if (this.#current?.file !== file) this.#current = { file, lines: text.split('\n') }
    return locate(this.#current.lines, passage, span)
  }

  #record({ drafts }: Account, passage: Passage, span: Span, sighting: Sighting): void {
    const { rule, reason, severity = AUDIT_RULES[rule].severity, fix = AUDIT_RULES[rule].fix } = sighting
    const { file } = passage
    const kind = `${rule} ${severity} ${file}`
    const count = this.#counts.get(kind) ?? 0
    if (count > REPORT_LIMITS.ofOneKindInAFile) return
    const { line, text } = this.#locate(passage, span)
    const key = `${rule} ${line} ${file}`
    const earlier = drafts.get(key)
    if (earlier && isAtLeast(earlier.severity, severity)) {
      // One line of frontmatter can depart from the format in several ways.
      const isNews =
        rule === 'field' && earlier.reason.length < REASON_LENGTH && !earlier.reason.includes(reason)
      if (isNews) earlier.reason += ` ${reason}`
      return
    }
    const draft = { rule, severity, file, line, quote: text, reason, fix }
    this.#counts.set(kind, count + 1)
    if (count < REPORT_LIMITS.ofOneKindInAFile) drafts.set(key, draft)
    else
      this.#cuts.push(noteOfCut(draft, `Only the first ${count} ${rule} findings in this file are listed.`))
  }

  /** The worst, and also each skill's own worst, so that every verdict has its evidence. */
  #capped(group: AuditRule['group'], name: string): Draft[] {
    const lists = this.#accounts.map((account) => draftsOf(account, group))
    const worst = new Set(group === 'fault' ? lists.map(([first]) => first) : [])
    const all = lists.flat().sort(inReportOrder)
    const kept = all.filter((draft, rank) => rank < REPORT_LIMITS.findings || worst.has(draft))
    const firstCut = all.find((draft, rank) => draft !== kept[rank])
    const reason = `Of ${formatCount(all.length)} ${name}, only the worst ${formatCount(kept.length)} are listed.`
    if (firstCut) this.#cuts.unshift(noteOfCut(firstCut, reason))
    return kept
  }

  #identify(drafts: Draft[]): Finding[] {
    const repeats = new Map<string, number>()
    return drafts.map((draft) => {
      const file = printablePath(draft.file)
      const quote = this.publish(draft.quote, 2 * QUOTE_LENGTH)
      // A ruling follows the id, and one line can come to do another harm. A line that a reason cites may move.
      const isFault = AUDIT_RULES[draft.rule].group === 'fault'
      const harm = isFault ? this.publish(draft.reason, REASON_LENGTH).replace(/:\d+ /g, ' ') : ''
      const identity = JSON.stringify([draft.rule, draft.severity, file, quote, harm])
      const repeat = repeats.get(identity) ?? 0
      repeats.set(identity, repeat + 1)
      const id = createHash('sha256').update(`${identity}${repeat}`).digest('hex').slice(0, 12)
      const [reason, fix] = [
        this.publish(draft.reason, REASON_LENGTH),
        this.publish(draft.fix, REASON_LENGTH),
      ]
      return { id, ...draft, file, quote, reason, fix }
    })
  }
}
