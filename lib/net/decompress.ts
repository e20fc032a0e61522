import { pipeline, type Readable, Transform } from 'node:stream'
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib'
import { Halt } from '@/lib/core/verdicts'

const MOST_ENCODINGS = 2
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

/** A body with its Content-Encoding undone, for a reader who will stop at `maxBytes`. */
export function decompressed(body: Readable, header: string | null, maxBytes: number): Readable {
  const encodings = (header ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((name) => COMPRESSIONS.test(name))
  if (encodings.length > MOST_ENCODINGS) throw new Halt('bad_encoding', 'compressed too many times over')
  // The margin covers what the streams read ahead.
  const mostInput = maxBytes + 1024 * 1024
  return encodings.reduceRight<Readable>(
    (inner, name) => pipeline(inner, limited(mostInput), decoderFor(name), () => {}),
    body,
  )
}
