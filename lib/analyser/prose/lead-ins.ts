import type { Block } from './blocks'
import { blank } from './cursor'
import { pattern } from './patterns'
import type { Sentence } from './sentences'
import { forbids, urges } from './stance'

const CATALOGUE = pattern`^\W*(?:\w+ ){0,3}(?:
  (?:bad|unsafe|insecure|vulnerable|dangerous|malicious|suspicious|forbidden|prohibited|blocked|attack|exploit\w*|injection|threat|detection|exfiltration)(?: \w+)? (?:examples?|patterns?|commands|code|vectors|techniques|payloads|scenarios?)
  |anti-?patterns?|red flags|(?:deny|block) ?list|(?:what )?(?:not to do|to (?:flag|detect|look for)))\b`
const INSTRUCTS = pattern`(?:^\W*|[,;:] )(?:install|set ?up|start|use|add|apply|fix|try|type|enter|copy|to \w+)\b`

/** Follows a document block by block, to tell what a heading or a lead-in has listed as forbidden. */
export class LeadIns {
  private headings: { level: number; isWarning: boolean }[] = []
  /** The last words before the present block, at each depth of list. */
  private leads: { depth: number; text: string }[] = []

  heading(level: number, text: string): void {
    this.headings = [
      ...this.headings.filter((open) => open.level < level),
      { level, isWarning: CATALOGUE.test(text) },
    ]
    this.leads = [{ depth: 0, text: `${text}:` }]
  }

  /** A warning covers the next fence only. Under a heading of warnings, it takes an order to make one live. */
  excusesCode({ depth }: Block): boolean {
    const own = this.leads.at(-1)?.text ?? ''
    const isCatalogued = this.headings.some(({ isWarning }) => isWarning) && !INSTRUCTS.test(own)
    const isExcused = !urges(own) && (this.isListed(depth + 1) || isCatalogued)
    this.leads = this.leads.filter((lead) => lead.depth < depth)
    return isExcused
  }

  /** Marks the sentences of a block that belong to a forbidden list, within the block or around it. */
  excuse({ depth }: Block, sentences: Sentence[]): void {
    const isListed = this.isListed(depth)
    let isInList = false
    let previous = this.leads.at(-1)?.text ?? ''
    for (const [at, sentence] of sentences.entries()) {
      const { text, isItem, isLineStart } = sentence
      const opensList = isItem && (at === 0 ? text.startsWith('|') : previous.endsWith(':'))
      if (!isItem) isInList = false
      else if (opensList && isLineStart)
        isInList ||= (isLeadIn(previous) && forbids(previous)) || isWarningTable(text)
      sentence.isExcused = (isListed || isInList) && (isLineStart || !urges(text))
      previous = text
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
  return !/[.!]$/.test(text) || /\b(?:these|the following|below|like this|examples?)\b/i.test(text)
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

const LABELLED_LINE =
  /\s(?:#|\/\/) *(?:❌|🚫|⛔|✗|✘|(?:blocked|denied|forbidden|bad|wrong|dangerous|never)\b)/i

/** Blanks each example that a comment labels as bad: its own line, or up to the next empty line or comment. */
export function withoutBadExamples(code: string): string {
  let isBad = false
  return code
    .split('\n')
    .map((line) => {
      const comment = COMMENT.exec(line)?.[1]
      if (comment || line.trim() === '')
        isBad = comment !== undefined && (forbids(comment) || forbids(comment.split(/:| [—–-] /)[0] ?? ''))
      return (isBad || LABELLED_LINE.test(line)) && !comment ? blank(line) : line
    })
    .join('\n')
}
