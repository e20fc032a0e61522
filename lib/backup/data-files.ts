// The part of a backup that is in the data folder rather than the database.
import type { Stats } from 'node:fs'
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Mode } from '@/lib/core/config'
import { AssayError, codeOf } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import { PARTIAL, writePrivateFile } from '@/lib/signing/private-file'

const KEYS = 'keys'
const FOLDERS: Record<Mode, string[]> = {
  live: [KEYS],
  sandbox: [KEYS, 'chains', 'published', 'repositories', 'solana'],
}

/** Contents, by their paths within the data folder. */
export type DataFiles = Map<string, Buffer>

/** Whether a backup may hold this path. None that may can leave its folder. */
export function isDataPath(path: string, mode: Mode): boolean {
  const [folder = '', ...rest] = path.split('/')
  const isPlain = (name: string): boolean => /^(?!\.\.?$)[^\\\p{Cc}]{1,255}$/u.test(name)
  return FOLDERS[mode].includes(folder) && rest.length > 0 && rest.every(isPlain)
}

/** A running sandbox may remove a file as we come to it. */
function ignoreAbsent(error: unknown): null {
  if (codeOf(error) === 'ENOENT') return null
  throw error
}

/** It follows links, which is how mounted secrets are given. */
async function listFiles(dataDir: string, path: string): Promise<string[]> {
  const found: Stats | null = await stat(join(dataDir, path)).catch(ignoreAbsent)
  if (!found?.isDirectory()) return found?.isFile() && !path.endsWith(PARTIAL) ? [path] : []
  const names = (await readdir(join(dataDir, path))).sort()
  return (await Promise.all(names.map((name) => listFiles(dataDir, `${path}/${name}`)))).flat()
}

/** By name, so a chain's checkpoint is read before the journal that it must not be ahead of. */
export async function readDataFiles(dataDir: string, mode: Mode): Promise<DataFiles> {
  const files: DataFiles = new Map()
  for (const folder of FOLDERS[mode])
    for (const path of await listFiles(dataDir, folder)) {
      if (!isDataPath(path, mode))
        throw new AssayError(`Rename or move ${cleanText(join(dataDir, path), 300)}.`)
      const content = await readFile(join(dataDir, path)).catch(ignoreAbsent)
      if (content) files.set(path, content)
    }
  return files
}

/**
 * Those of a backup's files that the folder lacks. It may hold nothing else, but may hold some of the same, as it
 * does when only the database was lost, or a restore was killed.
 */
export async function missingFiles(dataDir: string, mode: Mode, files: DataFiles): Promise<DataFiles> {
  const present = await readDataFiles(dataDir, mode)
  for (const [path, content] of present)
    if (!files.get(path)?.equals(content))
      throw new AssayError(
        `The data folder is not empty: ${join(dataDir, path)} is not the backup's, and restoring replaces nothing. ` +
          'Give a new ASSAY_DATA_DIR.',
      )
  return new Map([...files].filter(([path]) => !present.has(path)))
}

/** All or none, and on the disk once it returns. */
export async function writeDataFiles(dataDir: string, files: DataFiles): Promise<void> {
  try {
    for (const [path, content] of files) {
      // Made apart, since the embedded database's user must be able to pass through the data folder.
      await mkdir(dataDir, { recursive: true })
      await mkdir(dirname(join(dataDir, path)), { recursive: true, mode: 0o700 })
      await writePrivateFile(join(dataDir, path), (file) => file.writeFile(content), { replace: true })
    }
  } catch (error) {
    await Promise.allSettled([...files.keys()].map((path) => rm(join(dataDir, path))))
    throw error
  }
}
