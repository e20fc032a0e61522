import { checkBackup } from '@/lib/backup/check'
import type { Manifest } from '@/lib/backup/format'
import { restoreBackup } from '@/lib/backup/restore'
import type { Config } from '@/lib/core/config'
import { AssayError, messageOf } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { cleanText } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { signerOf } from '@/lib/signing/key-files'
import { databaseUrlOf } from '../database-url'
import { withLifetime } from '../lifetime'

function describe({ mode, takenAt }: Manifest): string {
  return `the ${mode} backup of ${formatTime(takenAt)}`
}

/** Settings are no part of a backup, and these two say who the bureau is. */
function warnOfSettings({ publicUrl, bureauSeed }: Config, { bureau, currentKey }: Manifest): void {
  if (bureau !== publicUrl)
    log.warn(
      `It was taken with ASSAY_URL ${cleanText(bureau, 200)}, and here that is ${publicUrl}. Consumers pin keys by that name.`,
    )
  if (bureauSeed !== null && signerOf(bureauSeed).key !== currentKey)
    log.warn("ASSAY_BUREAU_KEY is not the backup's current key. Unset it, unless you mean to rotate the key.")
}

function failing(outcome: string): (cause: unknown) => never {
  return (cause) => {
    throw new AssayError(`${outcome} ${messageOf(cause)}`, { cause })
  }
}

export function restore(config: Config, path: string, { check = false }: { check?: boolean }): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { signal } = lifetime
    const backup = await checkBackup(path, signal, check ? undefined : config.mode).catch(
      failing(`${path} cannot be restored.`),
    )
    const { manifest } = backup
    if (check)
      return console.log(`${path} is ${describe(manifest)}. It is whole, and this release can restore it.`)

    const databaseUrl = (): Promise<string> => databaseUrlOf(lifetime, config)
    const leftOut = await restoreBackup(config, backup, { databaseUrl, signal }).catch(
      failing(`${path} was not restored.`),
    )
    for (const table of leftOut)
      log.warn(`The table ${table} is not Assay's, so its rows were left in the backup.`)
    warnOfSettings(config, manifest)
    console.log(`Restored ${describe(manifest)}.`)
  })
}
