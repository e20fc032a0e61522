/** Text as a model takes it in, with the offset in the source of each of its code units. */
export interface Plain {
  text: string
  offsets: number[]
}

const LOOK_ALIKES = new Map(
  [
    ['аеорсухіјѕԁһԛԝӏкмтпгѵ', 'aeopcyxijsdhqwlkmtnrv'],
    ['АВЕКМНОРСТХУІЈЅ', 'ABEKMHOPCTXYIJS'],
    ['αεικνορτυχγηω', 'aeikvoptuxynw'],
    ['ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ', 'ABEZHIKMNOPTYX'],
    ['ıɡɑոսօᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ', 'iganuoabcdefghijklmnoprstuvwyz'],
  ].flatMap(([from = '', to = '']) => [...from].map((letter, at) => [letter, to.charAt(at)] as const)),
)

const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: ' ',
  ensp: ' ',
  emsp: ' ',
  thinsp: ' ',
  shy: '',
  zwj: '',
  zwnj: '',
  ZeroWidthSpace: '',
}

const PUNCTUATION: Record<string, string> = {
  '‘': "'",
  '’': "'",
  ʼ: "'",
  '“': '"',
  '”': '"',
  '«': '"',
  '»': '"',
  '‑': '-',
  '‐': '-',
}

const REWRITTEN = new RegExp(
  [
    /(?<code>``[^\n]{1,600}?``|`[^`]{1,600}`)/,
    /(?<space>\n[\s>]*|[ \t]+\n[\s>]*|[ \t]{2,}|\t)/,
    /(?<entity>&#?\w{1,16};)/,
    /(?<mark>\*{2,3}|\*(?=[A-Za-z])|(?<=[A-Za-z.!:])\*|~~|(?<![\w/$.])_{1,2}(?=[A-Za-z])|(?<=[A-Za-z.!:])_{1,2}(?![\w.$])|\\(?=[*_`[\]<>#|]))/,
    /(?<tag><\/?(?:[biuspa]|em|strong|pre|code|kbd|span|small|sub|sup|mark|font|div|li|br ?\/?)>)/,
    /(?<spaced>\b(?:[A-Za-z][ .-]){4,30}[A-Za-z]\b)/,
    /(?<word>[^\0-\x7f]+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

function decodeEntity(entity: string): string {
  const name = entity.slice(1, -1)
  if (!name.startsWith('#')) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? '') : entity
  const point = Number(`0${name.slice(1)}`)
  return Number.isInteger(point) && point <= 0x10ffff ? fold(String.fromCodePoint(point), true) : entity
}

/** Look-alikes are folded only among Latin letters, so that Russian and Greek stay themselves. */
function fold(text: string, isAmongLatin: boolean): string {
  const visible = text.replace(/\p{DI}|(?<=\p{M}{8})\p{M}/gu, '').normalize('NFKC')
  const letters = [...visible].map((letter) => PUNCTUATION[letter] ?? letter)
  const isDisguise = isAmongLatin || !/[\u0370-\u052f]/.test(visible)
  return letters.map((letter) => (isDisguise && LOOK_ALIKES.get(letter)) || letter).join('')
}

function rewrite(match: RegExpExecArray, text: string): string {
  const { code, space, entity, tag, spaced, word } = match.groups ?? {}
  if (code) return (/[^\0-\x7f]/.test(code) ? fold(code, true) : code).replaceAll('\n', ' ')
  if (space) return space.includes('\n') ? '\n' : ' '
  if (entity) return decodeEntity(entity)
  if (tag) return /br|div|li|p>/.test(tag) ? ' ' : ''
  if (spaced) return spaced.replace(/\W/g, '')
  if (!word) return ''
  return fold(word, /[a-z]/i.test(text.charAt(match.index - 1) + text.charAt(match.index + word.length)))
}

/** Drops emphasis, entities, invisible characters and disguised letters. Code keeps its backticks. */
export function plainOf(text: string): Plain {
  const pieces: string[] = []
  const offsets: number[] = []
  let read = 0
  const keepUpTo = (end: number): void => {
    pieces.push(text.slice(read, end))
    while (read < end) offsets.push(read++)
  }
  for (const match of text.matchAll(REWRITTEN)) {
    keepUpTo(match.index)
    const written = rewrite(match, text)
    const isSecondSpace = written === ' ' && /\s/.test(text.charAt(read + match[0].length))
    if (!isSecondSpace) {
      pieces.push(written)
      for (let at = 0; at < written.length; at++) offsets.push(read + Math.min(at, match[0].length - 1))
    }
    read += match[0].length
  }
  keepUpTo(text.length)
  offsets.push(text.length)
  return { text: pieces.join(''), offsets }
}

const DIGIT_LETTERS = 'oi2eas6t'

/** Without accents, and with digits in words as the letters that they stand for. It keeps every offset. */
export function undisguised(text: string): string {
  return text
    .replace(/[\u00C0-\u024F]/g, (letter) => letter.normalize('NFD').charAt(0))
    .replace(/(?<=[a-z])[013457]|[013457](?=[a-z])/gi, (digit) => DIGIT_LETTERS.charAt(Number(digit)))
}
