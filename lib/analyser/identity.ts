import { createHash } from 'node:crypto'
import { breathe } from '@/lib/core/breathe'
import { sum } from '@/lib/core/collections'
import { cleanText } from '@/lib/core/text'
import type { AuditScope } from '@/lib/policy/audits'
import { type Content, inOrder } from './content'
import { CONTENT_LIMITS } from './intake/limits'
import { findFrontmatter, findSkills, folderOf, nameOf } from './skills/layout'
import { decodeText } from './text'
import { nameOfTool, readToolList } from './tool-list'

const NAME_LENGTH = 128
const MOST_NAMES = 100

function sha256(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex')
}

/** Reports are signed over this, so its form never changes. Modes and times are no part of it. */
export function hashContent({ kind, files, links, omitted }: Content): string {
  const digests = inOrder(files).map(([path, bytes]) => [path, sha256(bytes)])
  return `sha256:${sha256(JSON.stringify([kind, digests, inOrder(links), inOrder(omitted)]))}`
}

/** What a skill is called, before payment and in its report alike. It needs no YAML parser. */
export function nameOfSkill(content: Content, skillFile: string): string {
  const bytes = content.files.get(skillFile) ?? new Uint8Array()
  const text = decodeText(bytes.subarray(0, CONTENT_LIMITS.textBytes))?.text ?? ''
  const { start, end } = findFrontmatter(text)?.yaml ?? { start: 0, end: 0 }
  const field = /^["']?name["']?[ \t]*:[ \t]*(?:(?:[>|][+-]?)?\n[ \t]+)?(.{0,1024})/m.exec(
    text.slice(start, end),
  )
  const value = field?.[1] ?? ''
  const name = /^(["'])(.*?)\1/.exec(value)?.[2] ?? value.replace(/(?:^|\s)#.*/, '')
  return (
    cleanText(name, NAME_LENGTH) || cleanText(nameOf(folderOf(skillFile)), NAME_LENGTH) || 'Unnamed skill'
  )
}

export function countFiles({ files, links, omitted }: Content): number {
  return files.size + links.size + (omitted?.size ?? 0)
}

export function skillFilesOf({ files, omitted }: Content): Map<string, string> {
  return findSkills([...files.keys(), ...(omitted?.keys() ?? [])])
}

async function namesIn(content: Content): Promise<string[]> {
  if (content.kind === 'tools')
    return readToolList(content).tools.map((tool) => cleanText(nameOfTool(tool), NAME_LENGTH))
  const names = new Set<string>()
  for (const file of skillFilesOf(content).values()) {
    names.add(nameOfSkill(content, file))
    await breathe()
  }
  return [...names]
}

export async function scopeOf(content: Content): Promise<AuditScope> {
  await breathe()
  const names = await namesIn(content)
  return {
    kind: content.kind,
    names: names.sort().slice(0, MOST_NAMES),
    nameCount: names.length,
    fileCount: countFiles(content),
    bytes: sum([...content.files.values()].map((bytes) => bytes.length)),
  }
}
