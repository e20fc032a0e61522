import { createHash } from 'node:crypto'
import { Router } from 'express'

/** CID version 1, raw bytes, and a SHA-256 of 32 bytes. */
const CID_PREFIX = Buffer.from([0x01, 0x55, 0x12, 0x20])
const BASE32_DIGITS = 'abcdefghijklmnopqrstuvwxyz234567'

/** The true address of a file that fits in one block. */
export function cidOf(text: string): string {
  const bytes = Buffer.concat([CID_PREFIX, createHash('sha256').update(text).digest()])
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, '0')).join('')
  const digits = (bits.match(/.{1,5}/g) ?? []).map((five) => Number.parseInt(five.padEnd(5, '0'), 2))
  return `b${digits.map((digit) => BASE32_DIGITS.charAt(digit)).join('')}`
}

/** Serves JSON files by CID. Any other request passes on, so that several of these can share a host. */
export function ipfsGateway(files: ReadonlyMap<string, string>): Router {
  return Router().get('/ipfs/:cid', (request, response, next) => {
    const file = files.get(request.params.cid)
    if (file === undefined) next()
    else response.type('json').send(file)
  })
}
