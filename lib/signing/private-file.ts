import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { type FileHandle, link, open, rename, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { codeOf } from '@/lib/core/errors'

/** The ending of a file that is being written, or whose writer was killed. */
export const PARTIAL = '.partial'

/** Some file systems cannot sync a folder, and a drop folder cannot be opened. */
export async function syncFolder(path: string): Promise<void> {
  try {
    const folder = await open(path, 'r')
    await folder.sync().finally(() => folder.close())
  } catch (error) {
    if (!['EINVAL', 'EACCES'].includes(codeOf(error))) throw error
  }
}

/** A link fails if the name is taken, which a rename does not. Some file systems have no links. */
function nameAnew(partial: string, path: string): Promise<void> {
  return link(partial, path).catch((error: unknown) =>
    existsSync(path) ? Promise.reject(error) : rename(partial, path),
  )
}

/** Only its owner can read it. It appears whole or not at all, and once this returns will outlast a power cut. */
export async function writePrivateFile(
  path: string,
  write: (file: FileHandle) => Promise<void>,
  { replace }: { replace: boolean },
): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}${PARTIAL}`
  const file = await open(partial, 'wx', 0o600)
  try {
    await write(file)
      .then(() => file.sync())
      .finally(() => file.close())
    await (replace ? rename : nameAnew)(partial, path)
  } finally {
    await rm(partial, { force: true })
  }
  await syncFolder(dirname(path))
}
