import { Refusal } from '@/lib/core/errors'
import type { Content } from '../content'
import { isSkillFile, nameOf, pathWithin } from '../skills/layout'
import { archiveFormatOf, listArchive } from './archive'
import { type Entry, indexEntries, pathOf, quoted } from './entries'
import { CONTENT_LIMITS, inMib, tooLarge } from './limits'
import { readLoneFile } from './lone-file'
import { selectContent } from './scope'

interface Options {
  /** Keep only this folder of an archive. A SKILL.md stands for itself alone. */
  within?: string
  /** The file's name, where it has one. */
  name?: string
}

function narrow(entries: Map<string, Entry>, folder: string): Map<string, Entry> {
  if (folder === '') return entries
  const inside = [...entries].filter(([path]) => path.startsWith(`${folder}/`))
  return new Map(inside.map(([path, entry]) => [pathWithin(folder, path), entry]))
}

/** The folder that was packed, or '' if its contents were: as `.`, or as an agent's own folder such as `.claude`. */
function topFolderOf(listed: Entry[], paths: string[]): string {
  const top = paths[0]?.split('/')[0] ?? ''
  const isContents = listed.some(({ name }) => /^[./\\]*$/.test(name)) || /^\.[a-z]+$/.test(top)
  return !isContents && paths.every((path) => path.startsWith(`${top}/`)) ? top : ''
}

/** A zip, a tarball, a tool list or a SKILL.md, told apart by its bytes. Anything else is a `Refusal`. */
export async function readUpload(bytes: Uint8Array, { within = '', name }: Options = {}): Promise<Content> {
  const { uploadBytes } = CONTENT_LIMITS
  if (bytes.length > uploadBytes) throw tooLarge(`The file is larger than ${inMib(uploadBytes)}.`)
  if (archiveFormatOf(bytes) === null) return readLoneFile(bytes, name)

  const listed = await listArchive(bytes, 'file')
  const packed = await indexEntries(listed)
  const whole = narrow(packed, topFolderOf(listed, [...packed.keys()]))
  const part = pathOf(within)
  const file = isSkillFile(part) ? whole.get(part) : undefined
  const entries = file ? new Map([[nameOf(part), file]]) : narrow(whole, part)
  if (part !== '' && entries.size === 0)
    throw new Refusal(404, 'no_such_folder', `It has no folder ${quoted(part)}.`)
  return selectContent(entries)
}
