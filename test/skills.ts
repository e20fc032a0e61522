import type { Content } from '@/lib/analyser/content'
import { toolListContent } from '@/lib/analyser/tool-list'

export type Files = Record<string, string | Uint8Array>

/** Four lines, so a body starts on line 5. */
export const FRONTMATTER = '---\nname: tidy\ndescription: Tidies a folder of notes.\n---\n'

export function contentOf(files: Files, links: Record<string, string> = {}): Content {
  const bytesOf = (data: string | Uint8Array) =>
    typeof data === 'string' ? new TextEncoder().encode(data) : data
  return {
    kind: 'skills',
    files: new Map(Object.entries(files).map(([path, data]) => [path, bytesOf(data)])),
    links: new Map(Object.entries(links)),
  }
}

/** A valid skill named `tidy`. For other frontmatter, give a whole `SKILL.md` among the files. */
export function skillWith(body: string, files: Files = {}): Content {
  return contentOf({ 'SKILL.md': `${FRONTMATTER}${body}\n`, ...files })
}

export function toolsOf(...tools: unknown[]): Content {
  return toolListContent({ tools })
}
