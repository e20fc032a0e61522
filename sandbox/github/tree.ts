import { createHash } from 'node:crypto'
import { type Body, entriesOf, type Files, isProgram } from './samples/sample'

/** As GitHub lists it. Only a blob has a size. */
interface Item {
  path: string
  mode: string
  type: 'blob' | 'tree'
  sha: string
  size?: number
}

interface Tree {
  sha: string
  /** At every depth, each folder before what it holds. */
  items: Item[]
}

function objectId(type: Item['type'], bytes: Buffer): string {
  return createHash('sha1').update(`${type} ${bytes.length}\0`).update(bytes).digest('hex')
}

function blobAt(path: string, body: Body): Item {
  const bytes = Buffer.from(body)
  const mode = isProgram(body) ? '100755' : '100644'
  return { path, mode, type: 'blob', sha: objectId('blob', bytes), size: bytes.length }
}

/** With the ids that git would give, since Assay checks each file of a tarball against its own. */
export function treeOf(files: Files, folder = ''): Tree {
  const items: Item[] = []
  const records = new Map<string, Buffer>()
  for (const [file, body] of entriesOf(files).filter(([path]) => path.startsWith(folder))) {
    const [name = ''] = file.slice(folder.length).split('/')
    if (records.has(name)) continue
    const path = folder + name
    const inner = path === file ? null : treeOf(files, `${path}/`)
    const item: Item = inner ? { path, mode: '040000', type: 'tree', sha: inner.sha } : blobAt(path, body)
    items.push(item, ...(inner?.items ?? []))
    const heading = `${item.mode.replace(/^0/, '')} ${name}\0`
    records.set(name, Buffer.concat([Buffer.from(heading), Buffer.from(item.sha, 'hex')]))
  }
  return { sha: objectId('tree', Buffer.concat([...records.values()])), items }
}
