import { breathe } from '@/lib/core/breathe'
import { Refusal } from '@/lib/core/errors'
import { formatCount } from '@/lib/core/text'
import type { Content, Omission } from '../content'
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

async function pathsWhere(paths: string[], isWanted: (path: string) => boolean): Promise<string[]> {
  const wanted: string[] = []
  for (const path of paths) {
    if (isWanted(path)) wanted.push(path)
    await breathe()
  }
  return wanted
}

/** In order. Packages installed in a checkout are no part of it. Those inside a skill are shipped with the skill. */
function withoutInstalled(paths: string[]): Promise<string[]> {
  const isInstalled = (path: string): boolean => `/${path}`.includes(`/${INSTALLED}/`)
  const skills = findSkills(paths.filter((path) => !isInstalled(path)))
  return pathsWhere(paths.toSorted(), (path) => !isInstalled(path) || isUnder(skills, path))
}

/** How many of the sorted paths come before this one. */
function rankOf(sorted: string[], path: string): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((sorted[middle] ?? '') < path) low = middle + 1
    else high = middle
  }
  return low
}

/** A folder's paths stand together, and `0` is the character after `/`. */
function pathsIn(folder: string, sorted: string[]): string[] {
  return sorted.slice(rankOf(sorted, `${folder}/`), rankOf(sorted, `${folder}0`))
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
  const paths = await withoutInstalled([...listed.keys()])
  const known = new Set(paths)
  const allLinks = new Map<string, string>()
  for (const [path, entry] of listed)
    if (entry.kind === 'link' && known.has(path)) allLinks.set(path, entry.target)
  const skills = findSkills(paths)
  if (skills.size === 0)
    throw new Refusal(422, 'no_skill', 'It holds no SKILL.md, so there is no skill to audit.')

  const plugins = pluginFolders(paths)
  const isLoaded = (path: string): boolean =>
    isAgentConfig(path) ||
    (path.endsWith('.md') && isUnder(plugins, path)) ||
    (allLinks.has(path) && /(?:^|\/)skills(?:\/[^/]+)?$/.test(path))
  const chosen = new Set(await pathsWhere(paths, (path) => isUnder(skills, path) || isLoaded(path)))
  const lastParts = lastPartsOf(paths.filter((path) => !chosen.has(path)))
  const files = new Map<string, Uint8Array>()
  const links = new Map<string, string>()
  const omitted = new Map<string, Omission>()
  const linked = new Set<string>()
  let total = 0

  // A set's loop also visits what is added to it meanwhile.
  for (const path of chosen) {
    await breathe()
    const entry = listed.get(path)
    const size = entry?.kind === 'file' && entry.size <= CONTENT_LIMITS.fileBytes ? entry.size : 0
    total += size
    checkSize(chosen.size, total)
    if (entry?.kind === 'link') {
      links.set(path, entry.target)
      const target = resolveLink(path, allLinks)
      if (target === null || linked.has(target)) continue
      linked.add(target)
      if (known.has(target)) chosen.add(target)
      for (const other of pathsIn(target, paths)) chosen.add(other)
      continue
    }
    const bytes = entry?.kind !== 'file' ? 'special' : size < entry.size ? 'too-large' : await entry.read()
    if (typeof bytes === 'string') {
      omitted.set(path, bytes)
      continue
    }
    files.set(path, bytes)
    if (chosen.size === known.size || size > CONTENT_LIMITS.textBytes) continue
    for (const named of pathsNamedBy(path, decodeText(bytes)?.text ?? '', isUnder(skills, path), lastParts)) {
      for (const other of named) if (known.has(other)) chosen.add(other)
      await breathe()
    }
  }
  return { kind: 'skills', files, links, ...(omitted.size > 0 && { omitted }) }
}
