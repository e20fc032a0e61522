import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { type Header, pack } from 'tar-stream'
import { ZipFile } from 'yazl'
import type { Files } from './skills'

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]))
}

export function zipOf(files: Files, links: Record<string, string> = {}): Promise<Buffer> {
  const zip = new ZipFile()
  for (const [path, data] of Object.entries(files)) zip.addBuffer(Buffer.from(data), path)
  for (const [path, target] of Object.entries(links))
    zip.addBuffer(Buffer.from(target), path, { mode: 0o120777 })
  zip.end()
  return buffer(zip.outputStream)
}

/** `others` are entries with no data, such as links. Any name is written as it is given. */
export async function tarballOf(files: Files, others: Partial<Header>[] = []): Promise<Buffer> {
  const tar = pack()
  for (const [name, data] of Object.entries(files)) tar.entry({ name }, Buffer.from(data))
  for (const header of others) {
    // The packer waits for the data of any kind of file.
    if (header.type === 'contiguous-file') tar.entry(header, '')
    else tar.entry(header)
  }
  tar.finalize()
  return gzipSync(await buffer(tar))
}

/** A zip with a name that no well-behaved writer would give. The two must be as long as each other. */
export function renamed(zip: Buffer, from: string, to: string): Buffer {
  return Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1')
}

/** A zip with its last entry's record in the directory changed. */
export function patched(zip: Buffer, change: (record: Buffer) => unknown): Buffer {
  const copy = Buffer.from(zip)
  change(copy.subarray(copy.lastIndexOf('PK\x01\x02')))
  return copy
}

export function locked(zip: Buffer): Buffer {
  return patched(zip, (record) => record.writeUInt16LE(1, 8))
}
