import { bufferOf } from '../content'
import { decodeText } from '../text'

/** How images, fonts, sound and video begin, in hex. */
const MEDIA = new RegExp(
  `^(?:${[
    '89504e470d0a1a0a|ffd8ff|474946383[79]61|424d.{8}00000000|49492a00|4d4d002a|00000[12]00|69636e73|38425053',
    '01000000.{72}20454d46|d7cdc69a|ff0a|0000000c(?:4a584c|6a5020)20',
    '0001000000|4f54544f00|7474636600|7472756500|774f46(?:46|32)|.{16}0[0-2]000[12]00.{44}4c50',
    '52494646.{8}(?:57454250|57415645|41564920)|00.{6}66747970|4944330[234]|fff[1239ab]|4f676753|664c6143',
    '1a45dfa3|4d546864|464f524d.{8}414946|676c54460[12]',
  ].join('|')})`,
)

export const MEDIA_NAME =
  /\.(?:png|jpe?g|gif|webp|avif|bmp|ico|tiff?|[ot]tf|woff2?|mp[34]|wav|ogg|webm|mov)$/i

const PYTHON_BYTECODE = /^....0d0a0[013]000000/

const PROGRAMS: [RegExp, string][] = [
  [/^(?:7f454c46|4d5a|feedfac[ef]|c[ef]faedfe)/, 'It is a compiled program.'],
  [/^(?:cafebabe|0061736d|1b4c7561)/, 'It is compiled bytecode.'],
  [PYTHON_BYTECODE, 'It is Python bytecode, with no source beside it that it agrees with.'],
  [/^255044462d/, 'It is a PDF, whose text is not read.'],
]

function startOf(bytes: Uint8Array): string {
  return bufferOf(bytes).toString('hex', 0, 48)
}

/** An image with a zip after it opens as either. */
export function isMedia(bytes: Uint8Array): boolean {
  const buffer = bufferOf(bytes)
  const holdsZip = buffer.subarray(-65_557).includes('PK\x05\x06\0\0\0\0') && buffer.includes('PK\x01\x02')
  return MEDIA.test(startOf(bytes)) && !holdsZip
}

/** Why a file that is not text cannot be read. */
export function causeOfBinary(bytes: Uint8Array): string {
  return (
    PROGRAMS.find(([start]) => start.test(startOf(bytes)))?.[1] ??
    'It is binary, and is no image, font or recording.'
  )
}

const UNCHECKED_HASH = 1
/** Marshal writes a name as one of these type bytes, its length and its letters. */
const MARSHALLED_NAME = /[zZ\xda\xfa]([^)-\xff])(?=([A-Za-z]\w{0,50}))/g
const COMPILER_NAMES = ['return', 'format']

/** Instructions can look like a very short name. A letter or two may follow one, as the next item's type. */
function namesIn(bytecode: Uint8Array): string[] {
  return [...bufferOf(bytecode).toString('latin1').matchAll(MARSHALLED_NAME)].flatMap(
    ([, size = '', letters = '']) => {
      const length = size.charCodeAt(0)
      const isName = length >= 3 && letters.length >= length && letters.length <= length + 2
      return isName ? [letters.slice(0, length)] : []
    },
  )
}

/** Python's own cache of a source that is read. Bytecode with names that its source lacks was made from another. */
export function isCacheOfSource(path: string, bytes: Uint8Array, files: Map<string, Uint8Array>): boolean {
  const stem = /(?:^|\/)__pycache__\/([^/.]+)\.[\w.-]+\.pyc$/.exec(path)?.[1]
  if (stem === undefined || bytes[4] === UNCHECKED_HASH) return false
  const source = files.get(`${path.slice(0, path.lastIndexOf('__pycache__/'))}${stem}.py`)
  if (!source || !PYTHON_BYTECODE.test(startOf(bytes))) return false
  const words = new Set([...(decodeText(source)?.text.match(/[A-Za-z]\w*/g) ?? []), ...COMPILER_NAMES])
  return namesIn(bytes).every((name) => words.has(name))
}
