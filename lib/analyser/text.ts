import { isUtf8 } from 'node:buffer'
import { bufferOf } from './content'

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252'

export interface Text {
  /** With no byte order mark, and `\n` for line ends. */
  text: string
  encoding: Encoding
  hasMark: boolean
}

const MARKS: [string, Encoding][] = [
  ['efbbbf', 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]

const SAMPLE = 4096
const CONTROLS = /[^\P{Cc}\t\n\v\f\r]/gu

/** Without a mark, UTF-16 shows itself by the zero that stands beside each ASCII character. */
function unmarkedEncodingOf(bytes: Buffer): Encoding {
  const sample = bytes.subarray(0, SAMPLE)
  let even = 0
  let odd = 0
  for (let at = sample.indexOf(0); at !== -1; at = sample.indexOf(0, at + 1)) {
    if (at % 2) odd++
    else even++
  }
  if (bytes.length % 2 === 0 && Math.max(even, odd) > sample.length / 16 + 8 * Math.min(even, odd)) {
    return odd > even ? 'utf-16le' : 'utf-16be'
  }
  if (isUtf8(bytes)) return 'utf-8'
  // One stray byte must not turn the rest of a UTF-8 file, and its invisible characters, into other letters.
  return /[^\p{ASCII}\uFFFD]/u.test(bytes.toString()) ? 'utf-8' : 'windows-1252'
}

/** A shell skips a false mark and runs the lines after it, which as UTF-16 would read as nonsense. */
function isUtf8AfterMark(bytes: Buffer): boolean {
  const rest = bytes.subarray(2)
  return isUtf8(rest) && rest.toString('latin1').replace(/[^\0]+/g, '').length < rest.length / 20
}

/** A file as its author meant it, however it was saved, or null if it is not text. */
export function decodeText(data: Uint8Array): Text | null {
  const bytes = bufferOf(data)
  const start = bytes.toString('hex', 0, 3)
  const claimed = MARKS.find(([mark]) => start.startsWith(mark))?.[1]
  const marked = claimed?.startsWith('utf-16') && isUtf8AfterMark(bytes) ? 'utf-8' : claimed
  const encoding = marked ?? unmarkedEncodingOf(bytes)
  // Node 20's TextDecoder reads windows-1252 as Latin-1 unless it streams.
  const decoded = new TextDecoder(encoding).decode(bytes, { stream: encoding === 'windows-1252' })
  const controls = decoded.length - decoded.replace(CONTROLS, '').length
  const isBinary = decoded.includes('\0')
    ? controls > 1 + decoded.length / 200
    : controls > 8 + decoded.length / 12
  return isBinary ? null : { text: decoded.replace(/\r\n?/g, '\n'), encoding, hasMark: marked !== undefined }
}
