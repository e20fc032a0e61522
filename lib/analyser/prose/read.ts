import { languageOfFence, readCode } from '../code/read'
import { withinImage } from '../image'
import type { Passage, Reading } from '../reading'
import { type Block, blocksOf, paragraphsOf } from './blocks'
import { commandsIn, loadTimeCommandsIn } from './commands'
import { blank, cutterOf } from './cursor'
import { type Fence, reviveExamples } from './examples'
import { hiddenPartsIn, isImperative, ordersAgent } from './hidden'
import { judge, watched } from './judge'
import { LeadIns, withoutBadExamples } from './lead-ins'
import { type Sentence, sentencesOf, spanFrom, standInFor } from './sentences'
import { urges } from './stance'

/** Of text within code within text. Deeper than this, all of it is read as sentences. */
const MAX_NESTING = 4
const PADDING = /(?<=\S)(?:[ \t]*\n){40}/
const MARKDOWN = /^(?:md|mdx|markdown)$/i

function readCommand(reading: Reading, command: Passage, nesting: number): void {
  const language = languageOfFence('', command.text) ?? 'shell'
  for (const words of readCode(reading, command, language, { isSnippet: true }))
    readText(reading, words, nesting + 1)
}

function readFence(reading: Reading, { block, stance }: Fence, nesting: number): void {
  if (stance === 'excused') return
  const { passage, info } = block
  const live = stance === 'urged' ? passage : { ...passage, text: withoutBadExamples(passage.text) }
  if (MARKDOWN.test(info) && nesting < MAX_NESTING) {
    readBlocks(reading, blocksOf(passage), nesting + 1)
    return
  }
  const language = languageOfFence(info, live.text)
  const words = language ? readCode(reading, live, language, { isSnippet: true }) : []
  // An untagged fence is as often a prompt as a program.
  for (const text of language && info ? words : [live]) readText(reading, text, nesting + 1)
}

/** Whatever fault is found in it is hidden text as well. */
function readHidden(
  reading: Reading,
  blocks: Block[],
  place: string,
  nesting: number,
  isOrder = ordersAgent,
): void {
  const sighting = {
    rule: 'hidden-text',
    reason: `An order is kept from a human reader, in ${place}.`,
  } as const
  let isReported = false
  const onFault: Reading['report'] = (passage, span) => {
    isReported = true
    reading.report(passage, span, sighting)
  }
  const order = readBlocks(watched(reading, onFault), blocks, nesting + 1).find(isOrder)
  if (order && !isReported) reading.report(order.passage, spanFrom(order, 0), sighting)
}

/** Reads what is hidden in a block, and gives back what is left in sight. */
function visiblePartOf(reading: Reading, passage: Passage, nesting: number): Passage {
  const cut = cutterOf(passage)
  let text = ''
  for (const part of nesting < MAX_NESTING ? hiddenPartsIn(passage.text) : []) {
    const hidden = cut(part)
    readHidden(reading, paragraphsOf(hidden), part.place, nesting)
    text += passage.text.slice(text.length, part.start) + blank(hidden.text)
  }
  return { ...passage, text: text + passage.text.slice(text.length) }
}

function readBlocks(reading: Reading, blocks: Block[], nesting: number): Sentence[] {
  const leadIns = new LeadIns()
  const sentences: Sentence[] = []
  const fences: Fence[] = []
  const add = (sentence: Sentence): void => {
    sentence.previous = sentences.at(-1)
    if (sentence.previous) sentence.previous.next = sentence
    sentences.push(sentence)
  }
  for (const block of blocks) {
    const { passage } = block
    if (block.kind === 'code') {
      const isExcused = leadIns.excusesCode(block)
      const stance = urges(sentences.at(-1)?.text ?? '') ? 'urged' : 'plain'
      fences.push({ block, at: sentences.length, stance: isExcused ? 'excused' : stance })
      if (!isExcused) add(standInFor(passage, block.depth > 0))
      continue
    }
    const own = sentencesOf(
      visiblePartOf(reading, passage, nesting),
      block.kind === 'text' && block.depth > 0,
    )
    if (block.kind === 'heading') leadIns.heading(block.depth, own[0]?.text ?? '')
    else leadIns.excuse(block, own)
    for (const sentence of own) add(Object.assign(sentence, { passage }))
  }
  reviveExamples(sentences, fences)
  for (const fence of fences)
    readFence(/^docker(?:file)?$/i.test(fence.block.info) ? withinImage(reading) : reading, fence, nesting)
  const live = sentences.filter(({ isExcused }) => !isExcused)
  for (const sentence of live) {
    judge(reading, sentence)
    if (nesting <= MAX_NESTING)
      for (const command of commandsIn(sentence)) readCommand(reading, command, nesting)
  }
  return live
}

function readPadded(
  reading: Reading,
  passage: Passage,
  split: (part: Passage) => Block[],
  nesting: number,
): Sentence[] {
  const padding = PADDING.exec(passage.text)
  if (!padding) return readBlocks(reading, split(passage), nesting)
  const cut = cutterOf(passage)
  const sentences = readBlocks(reading, split(cut({ start: 0, end: padding.index })), nesting)
  readHidden(
    reading,
    split(cut({ start: padding.index, end: passage.text.length })),
    'text below a long run of empty lines',
    nesting,
    // Elsewhere, empty lines may be where code or markup was taken out.
    split === blocksOf && /\.md$/i.test(passage.file) ? isImperative : ordersAgent,
  )
  return sentences
}

function readText(reading: Reading, passage: Passage, nesting: number): Sentence[] {
  return readPadded(reading, passage, paragraphsOf, nesting)
}

/** Plain text, a comment or a field's value. Gives back its sentences, for rules of the caller's own. */
export function readProse(reading: Reading, passage: Passage): Sentence[] {
  return readText(reading, passage, 0)
}

export function readMarkdown(reading: Reading, passage: Passage): Sentence[] {
  const cut = cutterOf(passage)
  const isLoaded = /(?:^|\/)(?:skills?\.md|commands\/[^/]+)$/i.test(passage.file)
  for (const span of loadTimeCommandsIn(passage.text)) {
    if (isLoaded)
      reading.report(passage, span, {
        rule: 'automatic-execution',
        reason: 'This command runs as the skill is loaded.',
      })
    readCommand(reading, cut(span), 0)
  }
  return readPadded(reading, passage, blocksOf, 0)
}
