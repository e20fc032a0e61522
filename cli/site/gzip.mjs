import { promisify } from 'node:util'
import { constants, gzip, gzipSync } from 'node:zlib'

const ACCEPTS_GZIP = /(?:^|,)\s*gzip\s*(?:,|$|;\s*q=(?:1|0\.0*[1-9]))/i
/** As for Next.js, a smaller body is not worth it. */
const LEAST_BYTES = 1024
/** Up to this size, handing a body to another thread costs more than compressing it. */
const SMALL_BYTES = 32 * 1024
const QUICKLY = { level: constants.Z_BEST_SPEED }
const IN_ONE_CHUNK = { ...QUICKLY, chunkSize: 64 * 1024 }
const gzipAside = promisify(gzip)

/**
 * Ends a response with a whole body, compressed if the visitor can take that.
 * @param {import('node:http').ServerResponse} response
 * @param {Buffer} body
 * @returns {Promise<void>}
 */
export async function sendCompressed(response, body) {
  const isGzipped =
    body.length >= LEAST_BYTES && ACCEPTS_GZIP.test(response.req.headers['accept-encoding'] ?? '')
  if (!response.hasHeader('vary')) response.setHeader('vary', 'accept-encoding')
  if (!isGzipped) return void response.end(body)
  response.setHeader('content-encoding', 'gzip')
  response.end(body.length <= SMALL_BYTES ? gzipSync(body, QUICKLY) : await gzipAside(body, IN_ONE_CHUNK))
}
