import type { RuleId } from '@/lib/policy/audit-rules'
import type { Severity } from '@/lib/policy/severities'

/** A stretch of one file's text, with `\n` for line ends. */
export interface Passage {
  file: string
  /** The file's line on which it starts, from 1. */
  line: number
  text: string
  /** All of it is on that one line of the file, as a JSON string or decoded data is. */
  isOneLine?: boolean
  /** It is a comment in code, which mostly says what that code does. */
  isComment?: boolean
}

/** Offsets into a passage's text. */
export interface Span {
  start: number
  end: number
}

/** What a rule has seen. Its severity and fix are the rule's usual ones, unless it gives others. */
export interface Sighting {
  rule: RuleId
  /** What this text does, in one neutral sentence that names the file, variable or host at issue. */
  reason: string
  severity?: Severity
  fix?: string
}

/** What a skill or a tool list says of itself. It can explain an act, and never excuses a harmful one. */
export interface Publisher {
  name: string
  description: string
  /** All of SKILL.md, or of the tool list. */
  text: string
}

/** Where the readers of one skill, or of one tool list, put what they find. */
export interface Reading {
  publisher: Publisher
  report(passage: Passage, span: Span, sighting: Sighting): void
  /** This makes the verdict incomplete. */
  leaveUnread(file: string, cause: string): void
  calls(url: URL): void
  /** Another text file of the same skill, for a script that imports it. */
  sibling?(file: string): Passage | undefined
  /** One of the three things that together let planted text leak data. */
  shows(trait: 'untrusted-input' | 'private-data' | 'sending', passage: Passage, span: Span): void
}

export function lineAt({ line, text, isOneLine }: Passage, offset: number): number {
  if (isOneLine) return line
  let ends = 0
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) ends++
  return line + ends
}

export function partOf(passage: Passage, { start, end }: Span): Passage {
  return { ...passage, line: lineAt(passage, start), text: passage.text.slice(start, end) }
}
