import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { readArchive, writeArchive } from '@/lib/backup/archive'

/** Three nights of a test market, from a database with 11 migrations. Its keys were made for it, and sign nothing else. */
export const FROZEN_BACKUP = fileURLToPath(new URL('frozen-backups/format-1.tar.gz', import.meta.url))

export const NEVER = new AbortController().signal

export async function entriesOf(path: string) {
  const entries = []
  for await (const entry of readArchive(path, NEVER)) entries.push(entry)
  return entries
}

/** The frozen backup, edited and given right hashes. `edit` gets its manifest, and a map of its other entries. */
export async function forgedBackup(folder: string, edit): Promise<string> {
  const [first, ...rest] = await entriesOf(FROZEN_BACKUP)
  const manifest = JSON.parse(first.content.toString())
  const others = new Map(rest.map(({ name, content }) => [name, content.toString()]))
  edit(manifest, others)
  const texts = [[first.name, JSON.stringify(manifest)], ...others]
  const path = join(folder, 'forged.tar.gz')
  const file = await open(path, 'w')
  await writeArchive(
    file,
    texts.map(([name, text]) => ({ name, content: Buffer.from(text) })),
  ).finally(() => file.close())
  return path
}
