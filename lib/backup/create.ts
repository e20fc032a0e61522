import type { Config } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { type Dump, withDump } from '@/lib/db/dump'
import { kidOf } from '@/lib/protocols/reputation/keys'
import { keyPath, keyText, readKeyText, signerOf } from '@/lib/signing/key-files'
import { writePrivateFile } from '@/lib/signing/private-file'
import { writeArchive } from './archive'
import { type DataFiles, readDataFiles } from './data-files'
import {
  type Entry,
  FORMAT,
  fileEntry,
  MANIFEST_ENTRY,
  type Manifest,
  modeAdvice,
  tableEntry,
} from './format'

export interface Created {
  /** How many of the bureau's private keys it holds. */
  held: number
  /** The id of the current key, if that is not one of them. */
  lacksCurrent: string | null
}

/** After the database's moment, so that no key which it knows is missing, and no chain is behind it. */
async function filesFor({ dataDir, mode, bureauSeed }: Config, { keys }: Dump): Promise<DataFiles> {
  const files = await readDataFiles(dataDir, mode)
  // The setting may be lost with the machine.
  if (bureauSeed !== null) {
    const supplied = signerOf(bureauSeed).key
    if (keys.some(({ key }) => key === supplied))
      files.set(keyPath(supplied), Buffer.from(keyText(bureauSeed)))
  }
  return files
}

async function* entriesOf(manifest: Manifest, files: DataFiles, dump: Dump): AsyncGenerator<Entry> {
  yield { name: MANIFEST_ENTRY, content: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`) }
  for (const [path, content] of files) yield { name: fileEntry(path), content }
  for (const table of dump.tables) {
    let part = 0
    for await (const content of dump.rowsOf(table)) yield { name: tableEntry(table.name, part++), content }
  }
}

/** It applies no migration, so a backup from before an upgrade is of the database as the old release left it. */
export function createBackup(
  config: Config & { databaseUrl: string },
  path: string,
  { replace, signal }: { replace: boolean; signal: AbortSignal },
): Promise<Created> {
  return withDump(config.databaseUrl, signal, async (dump) => {
    const { mode, takenAt, migrations, tables, sequences, keys } = dump
    if (mode !== config.mode)
      throw new AssayError(
        `The database holds ${mode} data, and this is ${config.mode} mode. ${modeAdvice(mode)}`,
      )
    const manifest: Manifest = {
      ...FORMAT,
      mode: config.mode,
      takenAt: takenAt.toISOString(),
      bureau: config.publicUrl,
      currentKey: keys.find(({ isCurrent }) => isCurrent)?.key ?? null,
      migrations,
      tables,
      sequences,
    }
    const files = await filesFor(config, dump)
    await writePrivateFile(path, (file) => writeArchive(file, entriesOf(manifest, files, dump)), { replace })
    const held = keys.filter(({ key }) => readKeyText(files.get(keyPath(key))?.toString() ?? '', key))
    const lacking = keys.find((key) => key.isCurrent && !held.includes(key))
    return { held: held.length, lacksCurrent: lacking ? kidOf(lacking.key) : null }
  })
}
