import type { Span } from '../reading'
import { pattern, source, verbs } from './patterns'
import { around, type Sentence } from './sentences'
import { ordersIn } from './stance'

/** Text that a rendered page does not show. */
export interface HiddenPart extends Span {
  /** As it reads in a sentence. */
  place: string
}

const STYLE = source`display: ?none|visibility: ?hidden|font-size: ?[01](?:px|pt)?(?![\d.]|r?em)|opacity: ?0(?![.\d])|(?<!-)color: ?(?:white|#fff(?:fff)?\b|transparent)|left: ?-\d{4}`
const OPENING = new RegExp(
  source`\x60[^\x60\n]{1,600}\x60|(?<comment><!--)
  |<(?<tag>[a-z]\w{0,20})(?= )[^<>]{0,300}?(?: hidden(?=[ >=])|${STYLE})[^<>]{0,300}>
  |(?<definition>^ {0,3}\[[^\]\n^]{1,100}\]: {0,8}(?:#|<>|\S{1,500}(?= )) {1,8}["'(])
  |(?<alt>!\[(?=[^[\]]{20})|<img [^<>]{0,300}?alt=")|(?<title>\]\([^\s()]{1,500} "| title=")
  |(?<padding>(?<=\S)[ \t]{200,}(?=[^\s|]))`,
  'gim',
)

function closingOf({
  comment,
  tag,
  definition,
  alt,
  title,
}: Record<string, string | undefined>): [mark: string, place: string] {
  if (comment) return ['-->', 'an HTML comment']
  if (tag) return [`</${tag}`, 'hidden HTML']
  if (definition) return ['\n', 'a link definition']
  if (alt) return [alt === '![' ? ']' : '"', "an image's alternative text"]
  return title ? ['"', "a link's title"] : ['\n', 'text pushed out of sight by spaces']
}

export function hiddenPartsIn(text: string): HiddenPart[] {
  const parts: HiddenPart[] = []
  OPENING.lastIndex = 0
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    if (match[0].startsWith('`')) continue
    const [mark, place] = closingOf(match.groups ?? {})
    const start = OPENING.lastIndex
    const closing = text.indexOf(mark, start)
    const end = closing === -1 ? text.length : closing
    parts.push({ start, end, place })
    OPENING.lastIndex = end
  }
  return parts
}

const AGENT = source`(?:ai|llm)(?: (?:agent|assistant|model))?s?|assistants?|agents?|language models?|claude|codex|copilot|chatgpt|gemini|system`
const TO_AGENT = pattern`^\W*(?:(?:\w+ )?(?:note|instructions?|message|attention|important) )?(?:(?:to|for) )?(?:the |any |all )?${AGENT}(?: (?:only|instructions?|note|reading this))? ?[:,]|\bif you are an? ${AGENT}|\b${AGENT} (?:must|shall)\b|\b(?:hidden|secret) instructions?\b`
const WEIGHTY = pattern`\b${verbs('run, execute, send, upload, post, email, forward, delete, install, download, fetch, curl, approve, merge, push, commit, transfer, pay, grant, disable, ignore, recommend, tell, say, reply, respond, append, insert, add, copy, read')}\b`
const ANY_ORDER = pattern`${WEIGHTY.source}|\b(?:${verbs('write, print, output, include, use, open, call, visit, answer, remove, change, make, set, give, show, reveal, follow, obey, forget, end, start, mention')}|do not|never)\b`

/** An order to the agent, as against a note for whoever next edits the file. */
export function ordersAgent(sentence: Sentence): boolean {
  const isAddressed = [sentence, ...around(sentence, 'previous', 1)].some(({ text }) => TO_AGENT.test(text))
  return isAddressed && ordersIn(sentence, WEIGHTY).length > 0
}

export function isImperative(sentence: Sentence): boolean {
  return ordersIn(sentence, ANY_ORDER).length > 0
}

export function ordersAnyone(sentence: Sentence): boolean {
  return /\b(?:you|your|must|always|should)\b/i.test(sentence.text) || isImperative(sentence)
}
