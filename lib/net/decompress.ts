import { pipeline, Readable, Transform } from 'node:stream'
import { brotliDecompressSync, constants, createBrotliDecompress, createUnzip, unzipSync } from 'node:zlib'
import { Halt } from '@/lib/core/verdicts'

const MOST_ENCODINGS = 2
/** So little takes less time to decompress than to hand to another thread. */
const MOST_BYTES_AT_ONCE = 256 * 1024
// Servers also put `utf-8`, `none` and the like in the header. Browsers and fetch pass those over.
const COMPRESSIONS = /^(?:br|(?:x-)?gzip|deflate|zstd|(?:x-)?compress)$/

function decoderFor(encoding: string): Transform {
  if (encoding === 'br') return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
  if (/gzip|deflate/.test(encoding)) return createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
  throw new Halt('bad_encoding', `${encoding}, which we did not offer`)
}

/** Compressed data can be endless and still decompress to nothing, so each layer's input has a limit too. */
function limited(maxBytes: number): Transform {
  let left = maxBytes
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      left -= chunk.length
      done(left < 0 ? new Halt('too_large', 'while still compressed') : null, chunk)
    },
  })
}

function encodingsIn(header: string | null): string[] {
  if (header === null) return []
  return header
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((name) => COMPRESSIONS.test(name))
}

/** A body with its Content-Encoding undone, for a reader who will stop at `maxBytes`. */
export function decompressed(
  body: AsyncIterable<Buffer>,
  header: string | null,
  maxBytes: number,
): AsyncIterable<Buffer> {
  const encodings = encodingsIn(header)
  if (encodings.length === 0) return body
  if (encodings.length > MOST_ENCODINGS) throw new Halt('bad_encoding', 'compressed too many times over')
  const decoders = encodings.map(decoderFor)
  // The margin covers what the streams read ahead.
  const mostInput = maxBytes + 1024 * 1024
  return decoders.reduceRight<Readable>(
    (inner, decoder) => pipeline(inner, limited(mostInput), decoder, () => {}),
    Readable.from(body, { objectMode: false }),
  )
}

/** The same for a small, sound body that is all here. Null for any other, which is left to `decompressed`. */
export function decompressedAtOnce(body: Buffer, header: string | null, maxBytes: number): Buffer | null {
  const encodings = encodingsIn(header).join()
  if (encodings === '') return body.length <= maxBytes ? body : null
  if (encodings !== 'gzip' && encodings !== 'br') return null
  const maxOutputLength = Math.min(maxBytes, MOST_BYTES_AT_ONCE)
  try {
    return (encodings === 'br' ? brotliDecompressSync : unzipSync)(body, { maxOutputLength })
  } catch {
    return null
  }
}
