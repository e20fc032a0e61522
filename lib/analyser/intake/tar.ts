import { extract, type Header as Written } from 'tar-stream'
import { breathe } from '@/lib/core/breathe'
import { checkEntryCount, type Entry } from './entries'

/** tar-stream gives the offset of an entry's data, which its types omit. */
type Header = Written & { byteOffset: number }

function entryOf(bytes: Buffer, header: Header, earlier: Map<string, Entry>): Entry {
  const { name, type, size = 0, byteOffset } = header
  const target = header.linkname ?? ''
  switch (type) {
    case 'file':
    case 'contiguous-file':
      return { name, kind: 'file', size, read: async () => bytes.subarray(byteOffset, byteOffset + size) }
    case 'directory':
      return { name, kind: 'folder' }
    case 'symlink':
      return { name, kind: 'link', target }
    case 'link': {
      // A hard link is a second name for an earlier entry, or else for a file of whoever unpacks it.
      const original = earlier.get(target)
      return original
        ? { ...original, name }
        : { name, kind: 'link', target: `/${target.replace(/^\//, '')}` }
    }
    default:
      return { name, kind: 'special' }
  }
}

export async function listTar(bytes: Buffer): Promise<Entry[]> {
  const entries: Entry[] = []
  const byName = new Map<string, Entry>()
  const tar = extract()
  tar.end(bytes)
  for await (const stream of tar) {
    const entry = entryOf(bytes, stream.header as Header, byName)
    byName.set(entry.name, entry)
    checkEntryCount(entries.push(entry))
    stream.resume()
    await breathe()
  }
  return entries
}
