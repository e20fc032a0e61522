// A gzipped tar that ends with the hash of each entry, as `sha256sum` prints them. One entry is in memory at a time.
import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { Readable, Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import { extract, pack } from 'tar-stream'
import { AssayError, codeOf, messageOf } from '@/lib/core/errors'
import { damaged, type Entry, foreign, MANIFEST_ENTRY, SUMS_ENTRY } from './format'

const MIB = 2 ** 20
/** PostgreSQL holds no longer row than the second. */
const MAX_BYTES = { manifest: 4 * MIB, entry: 1024 * MIB }
/** A low level, so that compressing keeps up with PostgreSQL. */
const GZIP = { level: 2, chunkSize: MIB }

function sumOf({ name, content }: Entry): string {
  return `${createHash('sha256').update(content).digest('hex')}  ${name}\n`
}

export async function writeArchive(file: FileHandle, entries: AsyncIterable<Entry>): Promise<void> {
  const tar = pack()
  const add = ({ name, content }: Entry): Promise<void> =>
    new Promise((resolve, reject) => {
      if (content.length > MAX_BYTES.entry) throw new AssayError(`${name} is over 1 GiB.`)
      tar
        .entry({ name, mode: 0o600 }, content, (error) => (error ? reject(error) : resolve()))
        .on('error', reject)
    })
  const fill = async (): Promise<void> => {
    let sums = ''
    for await (const entry of entries) {
      sums += sumOf(entry)
      await add(entry)
    }
    await add({ name: SUMS_ENTRY, content: Buffer.from(sums) })
    tar.finalize()
  }
  fill().catch((error: Error) => tar.destroy(error))
  // Not the handle's own stream, which would close it before it is synced.
  const sink = new Writable({
    write: (chunk, _, done) => void file.writeFile(chunk).then(() => done(), done),
  })
  await pipeline(Readable.from(tar, { objectMode: false }), createGzip(GZIP), sink)
}

async function* entriesIn(path: string, signal: AbortSignal): AsyncGenerator<Entry> {
  const tar = extract()
  const source = createReadStream(path, { highWaterMark: MIB })
  const read = pipeline(source, createGunzip({ chunkSize: MIB }), tar as unknown as Writable, { signal })
  // Its failure also fails the loop.
  read.catch(() => {})
  let isFirst = true
  for await (const entry of tar) {
    const { name, size, type } = entry.header
    if (isFirst && (name !== MANIFEST_ENTRY || size > MAX_BYTES.manifest)) throw foreign()
    if (type !== 'file' || size > MAX_BYTES.entry) throw damaged(`it should not hold ${name}`)
    isFirst = false
    const chunks: Buffer[] = []
    for await (const chunk of entry) chunks.push(chunk as Buffer)
    yield { name, content: Buffer.concat(chunks) }
  }
  await read
}

function explain(error: unknown, hasBegun: boolean): unknown {
  if (error instanceof AssayError || codeOf(error) === 'ABORT_ERR') return error
  if (error instanceof Error && 'syscall' in error) return error
  if (codeOf(error) === 'Z_BUF_ERROR')
    return new AssayError('It is cut short. Copy it again, or use another.')
  return hasBegun || /data check|length check/.test(messageOf(error)) ? damaged(messageOf(error)) : foreign()
}

/** The manifest comes first. Nothing is known to be sound until the last has been given without an error. */
export async function* readArchive(path: string, signal: AbortSignal): AsyncGenerator<Entry> {
  const found: string[] = []
  let stated: string[] | undefined
  try {
    for await (const entry of entriesIn(path, signal)) {
      if (stated) throw damaged(`${entry.name} follows its hashes`)
      if (entry.name === SUMS_ENTRY) stated = entry.content.toString().split(/(?<=\n)/)
      else {
        found.push(sumOf(entry))
        yield entry
      }
    }
  } catch (error) {
    throw explain(error, found.length > 0)
  }
  if (found.length === 0) throw foreign()
  if (!stated) throw damaged('it ends without its hashes')
  const wrong = stated.find((sum, index) => sum !== found[index]) ?? found[stated.length]
  if (wrong !== undefined) throw damaged(`${wrong.slice(66).trim()} is not as it was written`)
}
