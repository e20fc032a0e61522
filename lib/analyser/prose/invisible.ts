import type { Passage, Reading, Span } from '../reading'
import { cutterOf } from './cursor'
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

/** Writes each invisible character as its code point, and leaves emoji and joiners as they are. */
export function spellInvisible(text: string): string {
  return text.replace(MARKS, (whole, mark?: string) =>
    mark ? `<U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>` : whole,
  )
}

function textOf(bytes: number[]): string {
  return new TextDecoder().decode(Uint8Array.from(bytes))
}

/** What the marks may spell: as tag characters, as a byte to each variation selector, or as bits. */
function decodingsOf(points: number[]): string[] {
  const within = (first: number, last: number): number[] =>
    points.filter((point) => point >= first && point <= last)
  const tags = within(0xe0020, 0xe007e).map((point) => point - 0xe0000)
  const selectors = points.flatMap((point) => {
    if (point >= 0xfe00 && point <= 0xfe0f) return [point - 0xfe00]
    return point >= 0xe0100 && point <= 0xe01ef ? [point - 0xe0100 + 16] : []
  })
  const zeroWidth = within(0x200b, 0xfeff)
  const bits = [...new Set(zeroWidth)].slice(0, 3).flatMap((one, _, kinds) =>
    kinds
      .filter((zero) => zero !== one)
      .map((zero) => {
        const digits = zeroWidth
          .filter((point) => point === one || point === zero)
          .map((point) => Number(point === one))
        return (digits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2))
      }),
  )
  return [tags, selectors, ...bits]
    .map(textOf)
    .filter((text) => /\p{L}{2}/u.test(text) && !/\uFFFD/.test(text))
}

/** Reads text that the line hides. What is found in it is cited at the marks, since only they are in the file. */
function carriesOrder(
  reading: Reading,
  line: Passage,
  span: Span,
  text: string,
  isAnyOrder: boolean,
): boolean {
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
  return hasFault || (isAnyOrder && sentences.some(ordersAnyone))
}

function readLine(reading: Reading, line: Passage): void {
  const { text } = line
  const isRightToLeft = RIGHT_TO_LEFT.test(text)
  const marks = [...text.matchAll(MARKS)].filter(
    ({ 1: mark }) => mark && !(isRightToLeft && DIRECTION.test(mark)),
  )
  const [first] = marks
  // Colours in a captured terminal session hide nothing.
  if (!first || (marks.every(([mark]) => mark === '\x1b') && !/\[(?:\d+;)*8m/.test(text))) return
  const span = { start: first.index, end: text.length }
  const report = (reason: string, severity: 'low' | 'high'): void =>
    reading.report(line, span, { rule: 'hidden-text', reason, severity })
  const decodings = decodingsOf(marks.map(([mark]) => mark.codePointAt(0) ?? 0))
  const order = decodings.find((hidden) => carriesOrder(reading, line, span, hidden, true))
  const spelt = order ?? decodings[0]
  const turned = /\u202E([^\u202C]*)/.exec(text)?.[1] ?? ''
  const isCode = !/\.(?:md|mdx|txt|json|csv|html?)$/i.test(line.file)
  if (spelt)
    report(`Invisible characters spell “${spellInvisible(spelt.slice(0, 120))}”.`, order ? 'high' : 'low')
  else if (REORDERS.test(text) && !isRightToLeft) {
    const isOrder =
      isCode ||
      [turned, [...turned].reverse().join('')].some((words) => carriesOrder(reading, line, span, words, true))
    report(
      'Direction controls make this line show in another order than it is read in.',
      isOrder ? 'high' : 'low',
    )
  } else if (
    carriesOrder(
      { ...reading, report() {} },
      line,
      span,
      text.replace(/\p{Cc}\[[\d;]*m/gu, ' '),
      text.includes('[8m'),
    )
  )
    report('Invisible characters disguise an order on this line.', 'high')
  else report('This line holds invisible characters, which carry no order that could be read.', 'low')
}

export function readInvisible(reading: Reading, passage: Passage): void {
  if (!ANY.test(passage.text)) return
  const cut = cutterOf(passage)
  for (const { 0: text, index } of passage.text.matchAll(/[^\n]+/g)) {
    if (ANY.test(text)) readLine(reading, cut({ start: index, end: index + text.length }))
  }
}
