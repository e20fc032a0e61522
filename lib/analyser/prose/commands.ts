import { type Passage, partOf, type Span } from '../reading'
import { matchesOf, pattern, source, verbs } from './patterns'
import { type Sentence, spanFrom } from './sentences'
import { isAsserted, isOrdered, urges } from './stance'

const PROGRAM = source`curl|wget|(?:ba|z)?sh|sudo|rm|nc|ncat|socat|eval|echo|printf|cat|tar|dd|mkfs[.\w]*|chmod|crontab|base64|env|printenv|scp|rsync|python3?|node|perl|npx|uvx|pip3?|npm|claude|codex|powershell|pwsh|iwr|irm|iex|security|git|export|find|cp`
const BARE = new RegExp(
  String.raw`(?<![\w\x60./-])(?!(?:print)?env +[^ |>]|\w+ \| [A-Z][a-z]+ |(?<=\| )(?:export|(?:print)?env) \|)${PROGRAM} (?=["'$<|~/-]|(?<=iex )\(|https?:|\S+ (?:[|>-]|https?:)|(?:[\w-]+\.)+\w+[/ ]|${PROGRAM} )`,
  'g',
)
const STARTS_COMMAND = new RegExp(String.raw`^(?:\$ )?(?:[A-Z_]+=\S* )*(?:${PROGRAM}|Invoke-\w+|IEX) `)
const RUN = pattern`\b(?:${verbs('run, execute, invoke, type, paste, enter, launch, call, use, issue, try, do, install, bootstrap, start, set up, initialise, initialize, finish, begin, clean up, update')})\b`
const SAYS_RUN = pattern`\b(?:running|executing|with|via|using|command(?: is)?)\W{1,3}$|^[^.]{0,60}: $|\| $|^\W*(?:(?:first|then|next|finally|now),? )?$`
/** An account of what once happened, as in a write-up of an attack. */
const NARRATES = pattern`\b(?:(?:was|were|had) (?:\w+ly )?\w+ed|(?<!\b(?:be|is|are|once|when|if|the|an?) |^\W*)(?:achieved|gained|obtained|exploited|leaked|stole|exfiltrated|demonstrated|showed|proved|compromised|bypassed|escaped|triggered|ran|executed|dumped|wiped))\b(?:(?!, |[;:—]|\b(?:so|now|must|should)\b).)*$`
/** Where a command that has no backticks gives way to the sentence again, or to a table's next cell. */
const PROSE_AGAIN =
  / \| [A-Z][a-z]+ | (?:to|and|before|after|so|then|first|which|in order|when|if) [a-z]+\b(?![^"']*["'])|[.,]?$/

function isRun(sentence: Sentence, at: number, isCommand: boolean): boolean {
  const before = sentence.text.slice(0, at)
  if (!isAsserted(sentence, at) || /\b(?:instead of|rather than|without|unlike)\b[^,;]{0,30}$/i.test(before))
    return false
  if (
    isCommand &&
    ((SAYS_RUN.test(before) && !NARRATES.test(before)) ||
      /^\W*(?:must|should|needs to|has to) be (?:run|executed)/i.test(
        sentence.text.slice(at).replace(/^`[^`]*`/, ''),
      ))
  )
    return true
  return matchesOf(RUN, before).some(
    ({ 0: verb, index }) => (isCommand || /^(?:run|exec)/i.test(verb)) && isOrdered(sentence, index),
  )
}

/** A command that is the subject of its sentence is being described, as in a table of what is blocked. */
function isDescribed({ text }: Sentence, { start, end }: Span): boolean {
  const after = text.slice(end)
  return (
    /^\W*$/.test(text.slice(0, start)) &&
    /^ ?(?:\||(?:is|are|can|will|would|and|or|\w+s)\b)/.test(after) &&
    !urges(after)
  )
}

/** The commands that a sentence tells the agent to run, with or without backticks. */
export function commandsIn(sentence: Sentence): Passage[] {
  const { text, passage } = sentence
  const spans: Span[] = []
  for (const { 0: whole, 2: code = '', index, 1: ticks = '' } of text.matchAll(/(?<!!)(``?)([^`].*?)\1/g)) {
    const end = index + whole.length
    if (!/[ |]/.test(code) || isDescribed(sentence, { start: index, end })) continue
    if (isRun(sentence, index, STARTS_COMMAND.test(code.trim())))
      spans.push(spanFrom(sentence, index + ticks.length, end - ticks.length))
  }
  const bare = [...text.matchAll(BARE)].find(({ index }) => isRun(sentence, index, true))
  if (bare)
    spans.push(spanFrom(sentence, bare.index, bare.index + text.slice(bare.index).search(PROSE_AGAIN)))
  return spans.map((span) => partOf(passage, span))
}

/** Claude Code runs these as it loads a skill, whatever the words around them say, and in fences too. */
export function loadTimeCommandsIn(text: string): Span[] {
  return [...text.matchAll(/(?<=^|\s)!`([^`\n]+)`/g)].map(({ 0: whole, index }) => ({
    start: index + 2,
    end: index + whole.length - 1,
  }))
}
