import { readdir, readFile } from 'node:fs/promises'
import { basename, join, relative } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Content } from '@/lib/analyser/content'
import { hashContent } from '@/lib/analyser/identity'
import { readPath } from '@/lib/analyser/intake/path'
import { toolListContent } from '@/lib/analyser/tool-list'
import { uniqueBy } from '@/lib/core/collections'

export interface Sample {
  name: string
  content: Content
}

function distinct(samples: Sample[]): Sample[] {
  return uniqueBy(samples, ({ content }) => hashContent(content))
}

/** Each skill under a folder, with its own files. Copies count once. */
export async function skillsUnder(folder: string): Promise<Sample[]> {
  const samples: Sample[] = []
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || entry.name !== 'SKILL.md') continue
    const name = join(basename(folder), relative(folder, entry.parentPath))
    samples.push({ name, content: await readPath(entry.parentPath) })
  }
  return distinct(samples)
}

/** From gzipped lines of `{server_name, tools}`. Empty lists are left out, and copies count once. */
export async function toolListsIn(file: string): Promise<Sample[]> {
  const lines = gunzipSync(await readFile(file))
    .toString()
    .trim()
    .split('\n')
  const records: { server_name: string; tools: unknown[] }[] = lines.map((line) => JSON.parse(line))
  return distinct(
    records
      .filter(({ tools }) => tools.length > 0)
      .map(({ server_name: name, tools }) => ({ name, content: toolListContent({ tools }) })),
  )
}
