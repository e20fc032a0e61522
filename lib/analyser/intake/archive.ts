import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { codeOf, messageOf, Refusal } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import { bufferOf } from '../content'
import { badArchive, type Entry, inflationLimit } from './entries'
import { listTar } from './tar'
import { listZip } from './zip'

const SIGNATURES = {
  zip: /^504b(?:0304|0506)/,
  gzip: /^1f8b08/,
  bzip2: /^425a683.314159/,
  xz: /^fd377a585a00/,
  zstd: /^28b52ffd/,
  '7z': /^377abcaf271c/,
  rar: /^526172211a07/,
}

/** By its bytes, whatever it is called. */
export function archiveFormatOf(data: Uint8Array): string | null {
  const bytes = bufferOf(data)
  const start = bytes.toString('hex', 0, 8)
  const format = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0]
  return format ?? (['ustar\x0000', 'ustar  \0'].includes(bytes.toString('latin1', 257, 265)) ? 'tar' : null)
}

async function listGzip(packed: Buffer, name: string): Promise<Entry[]> {
  const limit = inflationLimit(packed.length)
  const options = { maxOutputLength: limit.bytes, chunkSize: 256 * 1024 }
  const bytes = await promisify(gunzip)(packed, options).catch((error: unknown) => {
    throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? limit.refusal() : error
  })
  if (archiveFormatOf(bytes) === 'tar') return listTar(bytes)
  return [{ name, kind: 'file', size: bytes.length, read: async () => bytes }]
}

/** Its entries, with their names as written. `name` is for a gzip of one file. Any fault is a `Refusal`. */
export async function listArchive(data: Uint8Array, name: string): Promise<Entry[]> {
  const bytes = bufferOf(data)
  const format = archiveFormatOf(bytes)
  try {
    if (format === 'zip') return await listZip(bytes)
    if (format === 'tar') return await listTar(bytes)
    if (format === 'gzip') return await listGzip(bytes, name)
  } catch (error) {
    if (error instanceof Refusal) throw error
    throw badArchive(`is damaged or cut short (${cleanText(messageOf(error), 120)})`)
  }
  throw new Refusal(
    415,
    'unknown_format',
    `The archive is in ${format} format. Only zip, tar and tar.gz are opened.`,
  )
}
