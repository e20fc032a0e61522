// The stored form, which must stay readable for ever: gzip of a line of JSON, then each file's bytes in its order.
import { promisify } from 'node:util'
import { gunzip, gzip, gzipSync } from 'node:zlib'
import { type Content, inOrder, type Omission } from './content'

interface Index {
  version: 1
  kind: Content['kind']
  sizes: [string, number][]
  links: [string, string][]
  omitted: [string, Omission][]
}

const chunkSize = 256 * 1024
const SMALL_BYTES = 32 * 1024

export async function packContent({
  kind,
  files,
  links,
  omitted,
}: Content): Promise<Uint8Array<ArrayBuffer>> {
  const ordered = inOrder(files)
  const index: Index = {
    version: 1,
    kind,
    sizes: ordered.map(([path, bytes]) => [path, bytes.length]),
    links: inOrder(links),
    omitted: inOrder(omitted),
  }
  const parts = [Buffer.from(`${JSON.stringify(index)}\n`), ...ordered.map(([, bytes]) => bytes)]
  const whole = Buffer.concat(parts)
  // A tool list takes less time to compress than to hand to another thread.
  if (whole.length <= SMALL_BYTES) return new Uint8Array(gzipSync(whole, { level: 3 }))
  return new Uint8Array(await promisify(gzip)(whole, { level: 3, chunkSize }))
}

export async function unpackContent(packed: Uint8Array): Promise<Content> {
  const bytes = await promisify(gunzip)(packed, { chunkSize })
  let at = bytes.indexOf('\n') + 1
  const { kind, sizes, links, omitted }: Index = JSON.parse(bytes.toString('utf8', 0, at))
  const files = new Map<string, Uint8Array>()
  for (const [path, size] of sizes) {
    files.set(path, new Uint8Array(bytes.buffer, bytes.byteOffset + at, size))
    at += size
  }
  return { kind, files, links: new Map(links), ...(omitted.length > 0 && { omitted: new Map(omitted) }) }
}
