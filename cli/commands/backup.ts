import { lstat, stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { createBackup } from '@/lib/backup/create'
import type { Config } from '@/lib/core/config'
import { AssayError, messageOf, UsageError } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { plural } from '@/lib/core/text'
import { databaseUrlOf } from '../database-url'
import { withLifetime } from '../lifetime'

/** A folder gets a file named for the mode and the time. */
async function fileAt(given: string, { mode }: Config, force: boolean): Promise<string> {
  const isFolder = given.endsWith('/') || (await stat(given).catch(() => null))?.isDirectory()
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  const path = isFolder ? resolve(given, `assay-${mode}-${time}.tar.gz`) : resolve(given)
  if (!(await stat(dirname(path)).catch(() => null))?.isDirectory())
    throw new AssayError(`There is no folder ${dirname(path)}.`)
  const taken = await lstat(path).catch(() => null)
  if (taken && !taken.isFile()) throw new AssayError(`${path} is not a plain file. Choose another name.`)
  if (taken && !force)
    throw new AssayError(`${path} exists. Choose another name, or add --force to replace it.`)
  return path
}

async function requireDatabase({ databaseUrl, dataDir, mode }: Config): Promise<void> {
  if (databaseUrl !== null || (await lstat(join(dataDir, 'postgres')).catch(() => null))) return
  throw new AssayError(
    `${dataDir} holds no database to back up. Set ASSAY_DATA_DIR or DATABASE_URL${mode === 'live' ? '' : ', or add --live'}.`,
  )
}

export async function backup(
  config: Config,
  given: string,
  { force = false }: { force?: boolean },
): Promise<void> {
  if (given === '' || given === '-')
    throw new UsageError('Give a file or a folder. A backup is never printed.')
  const path = await fileAt(given, config, force)
  await requireDatabase(config)
  return withLifetime(async (lifetime) => {
    const databaseUrl = await databaseUrlOf(lifetime, config)
    const options = { replace: force, signal: lifetime.signal }
    const { held, lacksCurrent } = await createBackup({ ...config, databaseUrl }, path, options).catch(
      (cause: unknown) => {
        throw new AssayError(`No backup was written. ${messageOf(cause)}`, { cause })
      },
    )
    console.log(path)
    if (lacksCurrent)
      throw new AssayError(
        `The backup holds the database, but not the bureau's current key, ${lacksCurrent}, which is not here. ` +
          'Take it again with the ASSAY_BUREAU_KEY or the ASSAY_DATA_DIR that the site has.',
      )
    log.info(`It holds the database and ${plural(held, 'private key')}, unencrypted. Keep it secret.`, {
      event: 'backup.written',
      path,
    })
  })
}
