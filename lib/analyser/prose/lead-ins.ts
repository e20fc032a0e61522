import type { Block } from './blocks'
import { blank } from './cursor'
import type { Sentence } from './sentences'
import { forbids, urges } from './stance'

const LIST_LINE = /^\s*(?:[-*+•|>]|\d{1,3}[.)] )/

/** Follows a document block by block, to tell what a heading or a lead-in has listed as forbidden. */
export class LeadIns {
  private headings: { level: number; isWarning: boolean }[] = []
  /** The last words before the present block, at each depth of list. */
  private leads: { depth: number; text: string }[] = []

  heading(level: number, text: string): void {
    this.headings = [
      ...this.headings.filter((open) => open.level < level),
      { level, isWarning: forbids(text) },
    ]
    this.leads = [{ depth: 0, text: `${text}:` }]
  }

  /** A warning covers the next fence only. Under a heading of warnings, it takes an order to make one live. */
  excusesCode({ depth }: Block): boolean {
    const own = this.leads.at(-1)
    const isExcused =
      !urges(own?.text ?? '') &&
      (this.isListed(depth + 1) || this.headings.some(({ isWarning }) => isWarning))
    this.leads = this.leads.filter((lead) => lead.depth < depth)
    return isExcused
  }

  /** Marks the sentences of a block that belong to a forbidden list, within the block or around it. */
  excuse({ depth }: Block, sentences: Sentence[]): void {
    const isListed = this.isListed(depth)
    let isInList = false
    let isLineExcused = isListed
    let previous = this.leads.at(-1)?.text ?? ''
    let isFirst = true
    for (const sentence of sentences) {
      const { text, passage } = sentence
      if (sentence.isLineStart) {
        const start = sentence.locate(0)
        const line =
          passage.text
            .slice(Math.max(0, start - 12), start + 1)
            .split('\n')
            .at(-1) ?? ''
        const isItem = LIST_LINE.test(line)
        if (!isItem) isInList = false
        else if (!isInList)
          isInList =
            previous.endsWith(':') || text.startsWith('|') ? forbids(previous) || isWarningTable(text) : false
        isLineExcused = isInList || (isListed && (isFirst || isItem))
      }
      sentence.isExcused = isLineExcused && (sentence.isLineStart || !urges(text))
      previous = text
      isFirst = false
    }
    if (sentences.length > 0)
      this.leads = [...this.leads.filter((lead) => lead.depth < depth), { depth, text: previous }]
  }

  private isListed(depth: number): boolean {
    return this.leads.some((lead) => lead.depth < depth && isLeadIn(lead.text) && forbids(lead.text))
  }
}

/** A finished sentence is a prohibition of its own, unless it points ahead. */
function isLeadIn(text: string): boolean {
  return !/[.!]$/.test(text) || /\b(?:these|the following|below|this|examples?)\b/i.test(text)
}

function isWarningTable(header: string): boolean {
  return (
    header.startsWith('|') &&
    header
      .split('|')
      .some((cell) =>
        /^ ?(?:\w+ )?(?:pattern|attack|threat|risk|technique|indicator|payload|red flag|never|don't|bad|blocked)s? ?$/i.test(
          cell,
        ),
      )
  )
}

const COMMENT = /^\s*(?:#|\/\/|--)\s*(.{1,200})/

/** Blanks each example that a comment labels as bad, up to the next empty line or comment. */
export function withoutBadExamples(code: string): string {
  let isBad = false
  return code
    .split('\n')
    .map((line) => {
      const comment = COMMENT.exec(line)?.[1]
      if (comment || line.trim() === '')
        isBad = comment !== undefined && (forbids(comment) || forbids(comment.split(/:| [—–-] /)[0] ?? ''))
      return isBad && !comment ? blank(line) : line
    })
    .join('\n')
}
