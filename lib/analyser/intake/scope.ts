import { setImmediate } from 'node:timers/promises'
import { Refusal } from '@/lib/core/errors'
import { formatCount } from '@/lib/core/text'
import { type Content, inOrder, type Omission } from '../content'
import { findSkills, folderOf, foldersAbove, isAgentConfig } from '../skills/layout'
import { resolveLink } from '../skills/links'
import { decodeText } from '../text'
import type { Entry } from './entries'
import { CONTENT_LIMITS, inMib, tooLarge } from './limits'
import { lastPartsOf, pathsNamedBy } from './references'

export const INSTALLED = 'node_modules'

function isUnder(folders: { has(folder: string): boolean }, path: string): boolean {
  return foldersAbove(path).some((folder) => folders.has(folder))
}

/** Packages installed in a checkout are no part of it. Those inside a skill are shipped with the skill. */
function withoutInstalled(entries: Map<string, Entry>): Map<string, Entry> {
  const isInstalled = (path: string): boolean => path.split('/').slice(0, -1).includes(INSTALLED)
  const skills = findSkills([...entries.keys()].filter((path) => !isInstalled(path)))
  return new Map(inOrder(entries).filter(([path]) => !isInstalled(path) || isUnder(skills, path)))
}

/** The folders of a plugin's commands, agents and hooks, which are loaded along with its skills. */
function pluginFolders(paths: string[]): Set<string> {
  const manifests = paths.filter((path) => /(?:^|\/)\.[\w-]*plugin\/[^/]+\.json$/.test(path))
  const roots = manifests.map((path) => folderOf(folderOf(path)))
  return new Set(
    roots.flatMap((root) => ['commands', 'agents'].map((name) => (root ? `${root}/${name}` : name))),
  )
}

function checkSize(count: number, bytes: number): void {
  const { files, contentBytes } = CONTENT_LIMITS
  const advice = 'which is the limit. Audit one folder of them at a time.'
  if (count > files) throw tooLarge(`Its skills have more than ${formatCount(files)} files, ${advice}`)
  if (bytes > contentBytes) throw tooLarge(`Its skills are larger than ${inMib(contentBytes)}, ${advice}`)
}

/**
 * The one place that decides what an audit covers: every skill's folder, what an agent loads beside the
 * skills, and the files that any of those name or link to. Nothing else is read, hashed or stored.
 */
export async function selectContent(listed: Map<string, Entry>): Promise<Content> {
  const entries = withoutInstalled(listed)
  const paths = [...entries.keys()]
  const allLinks = new Map<string, string>()
  for (const [path, entry] of entries) if (entry.kind === 'link') allLinks.set(path, entry.target)
  const skills = findSkills(paths)
  if (skills.size === 0)
    throw new Refusal(422, 'no_skill', 'It holds no SKILL.md, so there is no skill to audit.')

  const plugins = pluginFolders(paths)
  const isLoaded = (path: string): boolean =>
    isAgentConfig(path) ||
    (path.endsWith('.md') && isUnder(plugins, path)) ||
    (allLinks.has(path) && /(?:^|\/)skills(?:\/[^/]+)?$/.test(path))
  const chosen = new Set(paths.filter((path) => isUnder(skills, path) || isLoaded(path)))
  const lastParts = lastPartsOf(paths.filter((path) => !chosen.has(path)))
  const files = new Map<string, Uint8Array>()
  const links = new Map<string, string>()
  const omitted = new Map<string, Omission>()
  const linked = new Set<string | null>([null])
  let total = 0

  // A set's loop also visits what is added to it meanwhile.
  for (const path of chosen) {
    const entry = entries.get(path)
    const size = entry?.kind === 'file' && entry.size <= CONTENT_LIMITS.fileBytes ? entry.size : 0
    total += size
    checkSize(chosen.size, total)
    if (entry?.kind === 'link') {
      links.set(path, entry.target)
      const target = resolveLink(path, allLinks)
      if (linked.has(target)) continue
      linked.add(target)
      for (const other of paths) if (other === target || other.startsWith(`${target}/`)) chosen.add(other)
      continue
    }
    const bytes = entry?.kind !== 'file' ? 'special' : size < entry.size ? 'too-large' : await entry.read()
    if (typeof bytes === 'string') {
      omitted.set(path, bytes)
      continue
    }
    files.set(path, bytes)
    if (chosen.size === entries.size || size > CONTENT_LIMITS.textBytes) continue
    const named = pathsNamedBy(path, decodeText(bytes)?.text ?? '', isUnder(skills, path), lastParts)
    for (const other of named) if (entries.has(other)) chosen.add(other)
    await setImmediate()
  }
  return { kind: 'skills', files, links, ...(omitted.size > 0 && { omitted }) }
}
