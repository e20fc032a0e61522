import type { Span } from '../reading'

export const SKILL_FILE = 'SKILL.md'

/** '' for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** A path's folders, from its own to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)]
  for (let folder = folders[0]; folder; folder = folders.at(-1)) folders.push(folderOf(folder))
  return folders
}

export function pathWithin(folder: string, path: string): string {
  return folder === '' ? path : path.slice(folder.length + 1)
}

export function isSkillFile(path: string): boolean {
  return /^skill\.md$/i.test(nameOf(path))
}

/** Each skill's folder and its SKILL.md. ClawHub also takes skills.md, which elsewhere is a page about skills. */
export function findSkills(paths: Iterable<string>): Map<string, string> {
  const candidates = [...paths].filter((path) => /^skills?\.md$/i.test(nameOf(path))).sort()
  const files = candidates.some(isSkillFile) ? candidates.filter(isSkillFile) : candidates
  const skills = new Map<string, string>()
  for (const file of files) if (!skills.has(folderOf(file))) skills.set(folderOf(file), file)
  return skills
}

/** Where a Markdown file's YAML is, and where its body starts. */
export function findFrontmatter(text: string): { yaml: Span; bodyStart: number } | null {
  const opening = /^\s*---[ \t]*\n/.exec(text)
  if (!opening) return null
  const start = opening[0].length
  const closing = /\n---[ \t]*(?:\n|$)/.exec(text.slice(start - 1))
  if (!closing) return null
  const end = start + closing.index
  return { yaml: { start, end }, bodyStart: end - 1 + closing[0].length }
}

const AGENT = '(?:claude|codex|cursor|gemini|agents?|opencode|windsurf|kiro|factory|qwen)'
const AGENT_CONFIG = new RegExp(
  `(?:^|/)(?:${[
    '\\.(?:[\\w-]+-)?plugin/[^/]+\\.json',
    `\\.${AGENT}/(?:settings(?:\\.local)?\\.json|config\\.toml|plugins/marketplace\\.json)`,
    '\\.github/(?:hooks|plugin)/[^/]+\\.json',
    'hooks(?:-\\w+)?\\.json',
    '\\.?(?:mcp|lsp)\\.json',
    'gemini-extension\\.json',
    'opencode\\.jsonc?',
  ].join('|')})$`,
  'i',
)

/** A manifest, hooks or settings, which an agent loads without being told to. */
export function isAgentConfig(path: string): boolean {
  return AGENT_CONFIG.test(path)
}
