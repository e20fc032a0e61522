import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { pack } from 'tar-stream'
import type { Commit } from './history'
import { entriesOf, isProgram } from './samples/sample'

const BLOCK = 512
const TYPE_AT = 156
const CHECKSUM = { from: 148, to: 156 }

/** tar-stream writes no global header, so the first entry is written as a file and then retyped. */
function retypeFirstEntry(tar: Buffer, type: string): void {
  tar.write(type, TYPE_AT)
  tar.fill(' ', CHECKSUM.from, CHECKSUM.to)
  const sum = tar.subarray(0, BLOCK).reduce((total, byte) => total + byte, 0)
  tar.write(`${sum.toString(8).padStart(7, '0')}\0`, CHECKSUM.from)
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))
}

/** As `git archive` makes it: a pax header that names the commit, then everything under one folder. */
export async function tarballOf({ sha, date, files }: Commit, folder: string): Promise<Buffer> {
  const archive = pack()
  const stamp = { mtime: new Date(date), uname: 'root', gname: 'root' }
  // A pax record begins with its own length.
  archive.entry({ ...stamp, name: 'pax_global_header', mode: 0o666 }, `52 comment=${sha}\n`)
  const written = new Set<string>()
  for (const [path, body] of entriesOf(files)) {
    const name = `${folder}/${path}`
    for (const parent of foldersOf(name).filter((one) => !written.has(one))) {
      archive.entry({ ...stamp, name: parent, type: 'directory', mode: 0o775 })
      written.add(parent)
    }
    archive.entry({ ...stamp, name, mode: isProgram(body) ? 0o775 : 0o664 }, Buffer.from(body))
  }
  archive.finalize()
  const tar = await buffer(archive)
  retypeFirstEntry(tar, 'g')
  return gzipSync(tar)
}
