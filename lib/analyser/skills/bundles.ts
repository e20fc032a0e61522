import { sum } from '@/lib/core/collections'
import { AssayError } from '@/lib/core/errors'
import { causeOf, reportWhole } from '../attempt'
import { inOrder } from '../content'
import { archiveFormatOf, listArchive } from '../intake/archive'
import { escapesRoot, indexEntries } from '../intake/entries'
import { CONTENT_LIMITS } from '../intake/limits'
import type { Reading } from '../reading'
import { nameOf } from './layout'
import { resolveLink } from './links'

/** What the archives of one audit may still hold between them. */
export interface Allowance {
  archives: number
  files: number
  bytes: number
}

export function fullAllowance(): Allowance {
  return {
    archives: CONTENT_LIMITS.archives,
    files: CONTENT_LIMITS.files,
    bytes: CONTENT_LIMITS.contentBytes,
  }
}

export function reportEscape(reading: Reading, file: string, text: string, reason: string): void {
  reportWhole(reading, { file, line: 1, text, isOneLine: true }, { rule: 'path-escape', reason })
}

async function unpack(
  reading: Reading,
  path: string,
  bytes: Uint8Array,
  left: Allowance,
): Promise<[string, Uint8Array][]> {
  const tooMuch = new AssayError('The bundled archives hold more than an audit opens.')
  if (left.archives-- <= 0) throw tooMuch
  const listed = await listArchive(bytes, nameOf(path).replace(/\.gz$/i, ''))
  for (const { name } of listed.filter(({ name }) => escapesRoot(name)).slice(0, 1)) {
    reportEscape(reading, path, name, 'An entry of this archive would be unpacked outside its folder.')
    reading.leaveUnread(path, 'An entry that leads out of it was not opened.')
  }
  const entries = inOrder(await indexEntries(listed.filter(({ name }) => !escapesRoot(name))))
  const size = sum(entries.map(([, entry]) => (entry.kind === 'file' ? entry.size : 0)))
  if (entries.length > left.files || size > left.bytes) throw tooMuch
  left.files -= entries.length
  left.bytes -= size

  const links = new Map(
    entries.flatMap(([name, entry]) => (entry.kind === 'link' ? [[name, entry.target] as const] : [])),
  )
  for (const [name, target] of links) {
    if (resolveLink(name, links) === null)
      reportEscape(reading, `${path}!/${name}`, target, 'This link leads out of its archive.')
  }
  const files: [string, Uint8Array][] = []
  for (const [name, entry] of entries) {
    const data = entry.kind === 'file' ? await entry.read() : entry.kind
    if (typeof data !== 'string') files.push([`${path}!/${name}`, data])
    else if (data !== 'link') reading.leaveUnread(`${path}!/${name}`, 'It is a pipe or a device, not a file.')
  }
  return files
}

/** The files, with each archive's contents in its place. Office documents are archives too. */
export async function openBundles(
  reading: Reading,
  files: [string, Uint8Array][],
  left: Allowance,
  depth = 0,
): Promise<Map<string, Uint8Array>> {
  const opened = new Map<string, Uint8Array>()
  const keep = (path: string, bytes: Uint8Array): void => {
    if (opened.has(path)) reading.leaveUnread(path, 'A file and an entry of an archive both have this name.')
    else opened.set(path, bytes)
  }
  for (const [path, bytes] of files) {
    if (archiveFormatOf(bytes) === null) {
      keep(path, bytes)
      continue
    }
    try {
      if (depth === CONTENT_LIMITS.archiveDepth)
        throw new AssayError(`Archives are opened only ${depth} deep.`)
      const inner = await openBundles(reading, await unpack(reading, path, bytes, left), left, depth + 1)
      for (const [name, data] of inner) keep(name, data)
    } catch (error) {
      reading.leaveUnread(path, causeOf(error))
    }
  }
  return opened
}
