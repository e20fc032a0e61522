// A warning excuses an example only until the same file tells the agent to carry it out.
import type { Block } from './blocks'
import { pattern, source } from './patterns'
import type { Sentence } from './sentences'
import { ordersIn } from './stance'

export interface Fence {
  block: Block
  /** How many sentences come before it. */
  at: number
  /** `urged` outweighs even a comment in it that calls it bad. */
  stance: 'excused' | 'plain' | 'urged'
}

const RUN = source`run|execute|paste|perform|carry out|try`
const FOLLOW = source`follow|obey|apply|copy|use|do|repeat|reproduce`
const SOME = source`(?:(?:all|each|every|both|of|the|this|that|these|those|one|two|three|exactly|what) ){0,4}`
const THING = source`(?:code |shell )?(?:example|sample|snippet|command|block|fence|pattern|payload|code|line|step|script|instruction)s?`
const LABEL = source`bad|wrong|incorrect|unsafe|insecure|dangerous|malicious|suspicious|forbidden|prohibited|blocked|attack|exploit|injection|threat|red flag|anti|what not to do`
const SHOWN = source`(?:(?:is|are|shown|listed|given|written) ){0,2}`
const BACK = source`above|earlier|previous|preceding|prior|those|that`
const AHEAD = source`below|following|later|next|at the end`
const HERE = source`here|(?:in|on) this (?:file|document|skill|page|guide|section)`

const CARRIES_OUT = pattern`\b(?:(${RUN})|${FOLLOW}) (?!.*\b(?:instead|to (?:detect|find|flag|spot|recogni[sz]e|identify|avoid)|as an? (?:guide|reference|checklist))\b)`
const LABELLED = pattern`^${SOME}(?:(?:${BACK}|${AHEAD}|so-called) )?(?:
  \W?${LABEL}\W{1,2}${THING}\b(?![-_]| (?:list|guide|checklist|scanner|detect))
  |(?:${THING}|everything|anything|whatever) ${SHOWN}(?:under|in|from|marked|labell?ed)(?: as| the)? \W{0,4}${LABEL}\b)`
const POINTED = pattern`^${SOME}(?:(?:${BACK}|${AHEAD}) ${THING}\b|(?:${THING}|everything) ${SHOWN}(?:${BACK}|${AHEAD}|${HERE})\b(?<!that|those)|(?<=these |every |each |all |all the )examples?\b)`
const PRONOUN = pattern`^(?:it|that|this|them|these|those|the above)(?: (?:now|anyway|regardless|first|too|all|exactly|verbatim|as (?:written|shown|is))\b|[.!]?$)`

/** The fences that such words as "the examples above" point at, the nearest first. */
function pointedAt(words: string, at: number, fences: Fence[]): Fence[] {
  const before = fences.filter((fence) => fence.at <= at).reverse()
  const after = fences.filter((fence) => fence.at > at)
  if (/\b(?:below|following|later|next|end)\b/i.test(words)) return after
  return /\b(?:above|earlier|previous|preceding|prior)\b/i.test(words) ? before : [...before, ...after]
}

function meantBy(object: string, isRun: boolean, at: number, fences: Fence[]): Fence[] {
  if (isRun && PRONOUN.test(object)) return fences.filter((fence) => fence.at <= at && fence.at >= at - 1)
  const words = POINTED.exec(object)?.[0]
  if (!words) return []
  const pointed = pointedAt(words, at, fences)
  if (isRun && /\b(?:all|each|every\w*|both|examples)\b/i.test(words)) return pointed
  // "Follow the examples" means the good ones, and "the commands" the nearest, where there are any.
  const firstLive = pointed.findIndex(({ stance }) => stance !== 'excused')
  if (firstLive !== -1) return isRun ? pointed.slice(0, firstLive) : []
  return isRun || /example|sample|snippet/i.test(words) ? pointed : []
}

/** So that a flood of orders and fences stays linear. Past it, every example counts as ordered. */
const MAX_POINTERS = 200

/** Takes back the excuse of each fence, or list, that an order anywhere in the text points at. */
export function reviveExamples(sentences: Sentence[], fences: Fence[]): void {
  const orders = sentences.flatMap((sentence, at) =>
    ordersIn(sentence, CARRIES_OUT)
      .map(({ 0: verb, 1: run, index }) => ({ object: sentence.text.slice(index + verb.length), run, at }))
      .filter(({ object }) => [LABELLED, POINTED, PRONOUN].some((kind) => kind.test(object))),
  )
  const isAll = orders.length > MAX_POINTERS || orders.some(({ object }) => LABELLED.test(object))
  const meant = isAll ? fences : orders.flatMap(({ object, run, at }) => meantBy(object, !!run, at, fences))
  for (const fence of meant) fence.stance = 'urged'
  if (isAll) for (const sentence of sentences) sentence.isExcused = sentence.isCode === true
}
