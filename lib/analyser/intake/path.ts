import { constants } from 'node:fs'
import { lstat, open, readdir, readFile, readlink, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { codeOf, Refusal } from '@/lib/core/errors'
import type { Content, Omission } from '../content'
import { findSkills } from '../skills/layout'
import { checkEntryCount, type Entry, indexEntries, isLitter, pathOf, quoted } from './entries'
import { CONTENT_LIMITS, inMib, tooLarge } from './limits'
import { INSTALLED, selectContent } from './scope'
import { readUpload } from './upload'

/** If a pipe or a link has taken the file's place since it was listed, this neither waits nor follows. */
async function readListed(path: string): Promise<Uint8Array | Omission> {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW).catch(
    () => null,
  )
  if (!file) return 'forbidden'
  try {
    return (await file.stat()).isFile() ? await file.readFile() : 'special'
  } finally {
    await file.close()
  }
}

async function entryAt(root: string, name: string): Promise<Entry> {
  const path = join(root, name)
  const stats = await lstat(path)
  if (stats.isSymbolicLink()) return { name, kind: 'link', target: await readlink(path) }
  if (stats.isFile()) return { name, kind: 'file', size: stats.size, read: () => readListed(path) }
  return { name, kind: stats.isDirectory() ? 'folder' : 'special' }
}

async function listFolder(root: string): Promise<Entry[]> {
  const entries: Entry[] = []
  const folders = [{ prefix: '', isBelowSkill: false }]
  for (const { prefix, isBelowSkill } of folders) {
    const names = await readdir(join(root, prefix))
    const isInSkill = isBelowSkill || findSkills(names).size > 0
    const wanted = names.filter(
      (name) => !isLitter(pathOf(prefix + name)) && (isInSkill || name !== INSTALLED),
    )
    checkEntryCount(entries.length + wanted.length)
    for (const entry of await Promise.all(wanted.map((name) => entryAt(root, prefix + name)))) {
      entries.push(entry)
      if (entry.kind === 'folder') folders.push({ prefix: `${entry.name}/`, isBelowSkill: isInSkill })
    }
  }
  return entries
}

async function readFolderOrFile(path: string): Promise<Content> {
  const { uploadBytes } = CONTENT_LIMITS
  const stats = await stat(path)
  if (stats.isDirectory()) return selectContent(await indexEntries(await listFolder(path)))
  if (!stats.isFile())
    throw new Refusal(415, 'unknown_format', 'It is a pipe or a device, not a file or a folder.')
  if (stats.size > uploadBytes) throw tooLarge(`The file is larger than ${inMib(uploadBytes)}.`)
  return readUpload(await readFile(path), { name: basename(path) })
}

/** A folder, or any file that `readUpload` takes. Only the path itself may be reached through a link. */
export async function readPath(path: string): Promise<Content> {
  try {
    return await readFolderOrFile(path)
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error && 'path' in error)) throw error
    const where = quoted(String(error.path))
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error)))
      throw new Refusal(404, 'no_such_path', `${where} does not exist.`)
    throw new Refusal(403, 'unreadable_path', `${where} cannot be read (${codeOf(error)}).`)
  }
}
