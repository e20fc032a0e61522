import { breathe } from '@/lib/core/breathe'
import { Refusal } from '@/lib/core/errors'
import { cleanText, formatCount } from '@/lib/core/text'
import type { Omission } from '../content'
import { CONTENT_LIMITS, inMib, tooLarge } from './limits'

/** One thing in a folder or an archive. A file's bytes are fetched only if it is audited. */
export type Entry = { name: string } & (
  | { kind: 'file'; size: number; read(): Promise<Uint8Array | Omission> }
  | { kind: 'link'; target: string }
  | { kind: 'folder' | 'special' }
)

export function quoted(name: string): string {
  return `"${cleanText(name, 120)}"`
}

export function badArchive(problem: string): Refusal {
  return new Refusal(422, 'bad_archive', `The archive ${problem}.`)
}

export function checkEntryCount(count: number): void {
  const { entries } = CONTENT_LIMITS
  if (count > entries) throw tooLarge(`It has more than ${formatCount(entries)} entries, which is the limit.`)
}

/** The most that an archive of this size may hold, and the refusal for one that holds more. */
export function inflationLimit(packedBytes: number): { bytes: number; refusal(): Refusal } {
  const { inflatedBytes, fileBytes, ratio } = CONTENT_LIMITS
  const bytes = Math.min(inflatedBytes, Math.max(fileBytes, packedBytes * ratio))
  const excess = bytes === inflatedBytes ? inMib(bytes) : `${ratio} times its size, as an archive bomb does`
  return { bytes, refusal: () => tooLarge(`The archive inflates to more than ${excess}.`) }
}

/** Windows takes a backslash as a separator, and ignores spaces at the end of a name. */
export function escapesRoot(name: string): boolean {
  return /^(?:[\\/]|[a-z]:)/i.test(name) || name.split(/[\\/]/).some((part) => /^\.\. *$/.test(part))
}

/** One spelling for a name, whichever system wrote it. The root is ''. */
export function pathOf(name: string): string {
  const { pathLength, pathDepth } = CONTENT_LIMITS
  if (escapesRoot(name)) {
    throw new Refusal(422, 'path_escape', `The path ${quoted(name)} is absolute, or escapes its folder.`)
  }
  if (name.includes('\0')) throw badArchive(`has a NUL in the name ${quoted(name)}`)
  const parts = name.split(/[\\/]/).filter((part) => part !== '' && part !== '.')
  if (name.length > pathLength || parts.length > pathDepth) {
    throw tooLarge(
      `The path ${quoted(name)} is over ${formatCount(pathLength)} characters or ${pathDepth} folders deep.`,
    )
  }
  return parts.join('/').normalize()
}

/** What Git and file managers leave behind. */
export function isLitter(path: string): boolean {
  return /(?:^|\/)(?:\.git(?:\/|$)|\.DS_Store$|__MACOSX\/(?:.*\/)?\._[^/]*$)/.test(path)
}

/** macOS's tar writes a file's attributes beside it, as `._name`. */
async function isAppleDouble(path: string, entry: Entry): Promise<boolean> {
  if (entry.kind !== 'file' || entry.size > 65_536 || !/(?:^|\/)\._[^/]*$/.test(path)) return false
  const bytes = await entry.read()
  return typeof bytes !== 'string' && Buffer.from(bytes.subarray(0, 4)).toString('hex') === '00051607'
}

/** Everything but folders and litter, by path. Of two entries with one name, nobody can say which is installed. */
export async function indexEntries(entries: Entry[]): Promise<Map<string, Entry>> {
  const index = new Map<string, Entry>()
  for (const entry of entries) {
    await breathe()
    const path = pathOf(entry.name)
    if (entry.kind === 'folder' || isLitter(path) || (await isAppleDouble(path, entry))) continue
    if (path === '') throw badArchive('has a file with no name')
    if (entry.kind === 'link' && entry.target.length > CONTENT_LIMITS.pathLength) {
      throw tooLarge(
        `The link ${quoted(path)} has a target of over ${formatCount(CONTENT_LIMITS.pathLength)} characters.`,
      )
    }
    if (index.has(path)) throw new Refusal(422, 'duplicate_path', `It holds a duplicate of ${quoted(path)}.`)
    index.set(path, entry)
  }
  return index
}
