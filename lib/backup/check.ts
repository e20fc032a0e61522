import type { Mode } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import type { Load } from '@/lib/db/load'
import { readMigrations } from '@/lib/db/migrations'
import { readArchive } from './archive'
import { type DataFiles, isDataPath } from './data-files'
import { damaged, fileOf, foreign, type Manifest, modeAdvice, readManifest, tableOf } from './format'

/** They are held in memory. */
const MAX_FILE_BYTES = 2 ** 30

/** A backup that is whole, and that this release can restore. */
export interface Checked {
  path: string
  manifest: Manifest
  migrations: Load['migrations']
  files: DataFiles
}

/** The schema is only ever built from our own migrations, so the backup's must be the first of them. */
async function splitMigrations({ migrations: had }: Manifest): Promise<Load['migrations']> {
  const ours = await readMigrations()
  const odd = had.find(({ name, checksum }, at) => ours[at]?.name !== name || ours[at].checksum !== checksum)
  if (!odd) return { before: ours.slice(0, had.length), after: ours.slice(had.length) }
  const name = cleanText(odd.name, 100)
  throw new AssayError(
    ours.some((known) => known.name === odd.name)
      ? `Its migration ${name} is not this release's. Restore it with the release that took it.`
      : `It has migration ${name}, from a later release. Upgrade Assay to restore it.`,
  )
}

/** Reads all of it, and needs no database. With a mode, a backup of the other is refused at once. */
export async function checkBackup(path: string, signal: AbortSignal, mode?: Mode): Promise<Checked> {
  let checked: Checked | undefined
  let fileBytes = 0
  for await (const { name, content } of readArchive(path, signal)) {
    if (!checked) {
      const manifest = readManifest(parseJson(content.toString()))
      if (mode && mode !== manifest.mode)
        throw new AssayError(
          `It holds ${manifest.mode} data, and this is ${mode} mode. ${modeAdvice(manifest.mode)}`,
        )
      checked = { path, manifest, migrations: await splitMigrations(manifest), files: new Map() }
    } else if (tableOf(checked.manifest, name) === undefined) {
      const file = fileOf(name)
      if (!file || !isDataPath(file, checked.manifest.mode)) throw damaged(`it should not hold ${name}`)
      fileBytes += content.length
      if (fileBytes > MAX_FILE_BYTES) throw new AssayError("Its data folder's files are over 1 GiB.")
      checked.files.set(file, content)
    }
  }
  if (!checked) throw foreign()
  return checked
}
