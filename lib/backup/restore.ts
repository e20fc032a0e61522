import { isDeepStrictEqual } from 'node:util'
import type { Config } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { parseJson } from '@/lib/core/json'
import { type Load, loadDump } from '@/lib/db/load'
import { keyPath, signerOf } from '@/lib/signing/key-files'
import { readArchive } from './archive'
import type { Checked } from './check'
import { missingFiles, writeDataFiles } from './data-files'
import { MANIFEST_ENTRY, readManifest, tableOf } from './format'

async function* partsOf({ path, manifest }: Checked, signal: AbortSignal): Load['parts'] {
  for await (const { name, content } of readArchive(path, signal)) {
    if (name === MANIFEST_ENTRY && !isDeepStrictEqual(readManifest(parseJson(content.toString())), manifest))
      throw new AssayError('It was replaced while it was being read.')
    const table = tableOf(manifest, name)
    if (table !== undefined) yield { table, rows: content }
  }
}

/**
 * The files are written just before the database commits, so a restored database never lacks its keys. The database is
 * asked for only once the data folder is known to be fit. Gives the tables that were left out as not Assay's.
 */
export async function restoreBackup(
  { dataDir, mode, bureauSeed }: Config,
  backup: Checked,
  { databaseUrl, signal }: { databaseUrl(): Promise<string>; signal: AbortSignal },
): Promise<string[]> {
  const files = await missingFiles(dataDir, mode, backup.files)
  // An operator who gives the key as a setting has chosen to keep it off the disk.
  if (bureauSeed !== null) files.delete(keyPath(signerOf(bureauSeed).key))
  return loadDump(await databaseUrl(), signal, {
    migrations: backup.migrations,
    tables: backup.manifest.tables,
    sequences: backup.manifest.sequences,
    parts: partsOf(backup, signal),
    beforeCommit: () => writeDataFiles(dataDir, files),
  })
}
