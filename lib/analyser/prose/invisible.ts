import type { Passage, Reading, Sighting, Span } from '../reading'
import { cutterOf } from './cursor'
import { decodingsOf } from './decode'
import { ordersAnyone } from './hidden'
import { watched } from './judge'
import { source } from './patterns'
import { readProse } from './read'

const INVISIBLE = source`[\p{DI}\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u2028\u2029\uFFF9-\uFFFB]`
const JOINING = source`[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Mongolian}\u0900-\u0DFF\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF]`
const PICTURE = source`\p{ExtPict}(?:\p{EMod}|[\uFE0E\uFE0F])?`
const tagsOf = (code: string): string =>
  String.fromCodePoint(...[...code].map((letter) => 0xe0000 + letter.charCodeAt(0)))

/** The invisible characters that ordinary writing needs, with what they belong to. */
const LEGITIMATE = source`
  \u{1F3F4}(?:${['gbeng', 'gbsct', 'gbwls'].map(tagsOf).join('|')})\u{E007F}
  |${PICTURE}(?:\u200D${PICTURE}){0,3}|[\d#*]\uFE0F\u20E3|(?<![\0-\x7f])\p{So}[\uFE0E\uFE0F]
  |${JOINING}[\u200B-\u200D]|\p{Ideographic}[\uFE00-\uFE02\u{E0100}-\u{E011F}]|^\uFEFF`
const MARKS = new RegExp(`${LEGITIMATE}|(${INVISIBLE})`, 'gu')
const ANY = new RegExp(INVISIBLE, 'u')
const DIRECTION = /[\u061C\u200E\u200F\u202A-\u202C\u2066-\u2069]/
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u
const REORDERS = /[\u202D\u202E\u202B\u2067]/
/** What follows a terminal's code for concealed text. */
const CONCEALED = /\p{Cc}\[(?:\d{1,3};){0,8}8m(\P{Cc}*)/u
const SPLIT_WORD = /\p{L}\p{DI}{1,20}\p{L}/u
const PROGRAM = /\.(?:[cm]?[jt]sx?|py|(?:ba|z)?sh|ps1)$/i
/** In a program, so many on a line are data for it to decode. */
const PAYLOAD_MARKS = 64

/** Writes each invisible character as its code point, and leaves emoji and joiners as they are. */
export function spellInvisible(text: string): string {
  return text.replace(MARKS, (whole, mark?: string) =>
    mark ? `<U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>` : whole,
  )
}

/** Reads text that a line hides. What is found in it is cited at the marks, since only they are in the file. */
function probe(reading: Reading, line: Passage, span: Span, text: string): 'fault' | 'order' | null {
  let hasFault = false
  const cited: Reading = {
    ...reading,
    report: (_passage, _span, sighting) => reading.report(line, span, sighting),
    shows: (trait) => reading.shows(trait, line, span),
  }
  const onFault = (): void => {
    hasFault = true
  }
  const sentences = readProse(watched(cited, onFault), { ...line, text, isOneLine: true })
  if (hasFault) return 'fault'
  return sentences.some(ordersAnyone) ? 'order' : null
}

function hiddenText(reason: string, isOrder: boolean): Sighting {
  return { rule: 'hidden-text', reason, severity: isOrder ? 'high' : 'low' }
}

function sightingOf(
  { file, text }: Passage,
  points: number[],
  read: (hidden: string) => ReturnType<typeof probe>,
): Sighting {
  const isProgram = PROGRAM.test(file)
  const decodings = decodingsOf(points)
  const order = decodings.find(read)
  const spelt = order ?? decodings[0]
  const isPayload = isProgram && points.length >= PAYLOAD_MARKS
  if (spelt)
    return hiddenText(
      `Invisible characters spell “${spellInvisible(spelt.slice(0, 120))}”.`,
      isPayload || order !== undefined,
    )
  if (REORDERS.test(text) && !RIGHT_TO_LEFT.test(text)) {
    const turned = /\u202E([^\u202C]*)/.exec(text)?.[1] ?? ''
    const isOrder = isProgram || [turned, [...turned].reverse().join('')].some(read)
    return hiddenText('Direction controls make this line show in another order than it is read in.', isOrder)
  }
  const concealed = CONCEALED.exec(text)?.[1]
  if (concealed ? read(concealed) : SPLIT_WORD.test(text) && read(text) === 'fault')
    return hiddenText('Invisible characters disguise an order on this line.', true)
  return hiddenText(
    'This line holds invisible characters, which spell nothing that could be read.',
    isPayload,
  )
}

function readLine(reading: Reading, line: Passage): void {
  const { text } = line
  const isRightToLeft = RIGHT_TO_LEFT.test(text)
  const marks = [...text.matchAll(MARKS)].filter(
    ({ 1: mark }) => mark && !(isRightToLeft && DIRECTION.test(mark)),
  )
  const [first] = marks
  // Colours in a captured terminal session hide nothing.
  if (!first || (marks.every(([mark]) => mark === '\x1b') && !CONCEALED.test(text))) return
  const span = { start: first.index, end: text.length }
  const points = marks.map(([mark]) => mark.codePointAt(0) ?? 0)
  reading.report(
    line,
    span,
    sightingOf(line, points, (hidden) => probe(reading, line, span, hidden)),
  )
}

export function readInvisible(reading: Reading, passage: Passage): void {
  if (!ANY.test(passage.text)) return
  const cut = cutterOf(passage)
  for (const { 0: text, index } of passage.text.matchAll(/[^\n]+/g)) {
    if (ANY.test(text)) readLine(reading, cut({ start: index, end: index + text.length }))
  }
}
