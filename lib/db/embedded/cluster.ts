import { existsSync } from 'node:fs'
import { chmod, lstat, mkdir, readFile, readlink, realpath, rename, rm, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { AssayError, messageOf } from '@/lib/core/errors'
import { makeReachableFolder, makeServerFolder, runAsServer, serverCanReach } from './account'
import { findBinaries } from './binaries'

export const SUPERUSER = 'assay'

export interface Cluster {
  folder: string
  bin: string
}

async function createCluster(dataDir: string, place: string, bin: string): Promise<void> {
  const isReachable = serverCanReach(dataDir)
  // Made aside and then moved, so that a start killed halfway leaves nothing half made in its place.
  const made = await makeServerFolder(join(isReachable ? dataDir : await makeReachableFolder(), 'postgres-'))
  const discard = (): Promise<void> => rm(made, { recursive: true, force: true })
  try {
    await runAsServer(join(bin, 'initdb'), [
      '-D',
      made,
      '-U',
      SUPERUSER,
      '--auth=trust',
      '--encoding=UTF8',
      '--locale=C',
    ])
  } catch (cause) {
    await discard()
    throw new AssayError(`Could not create the embedded database: ${messageOf(cause)}`, { cause })
  }
  // If this fails, another starter was first, and we use its cluster.
  await (isReachable ? rename(made, place) : symlink(made, place)).catch(discard)
}

/** The data folder's cluster, made on first use, with the programs that can open it. */
export async function ensureCluster(dataDir: string, binForNew?: string): Promise<Cluster> {
  const place = join(dataDir, 'postgres')
  try {
    // Others may pass through, since the server's account must, but not look in.
    if (await mkdir(dataDir, { recursive: true })) await chmod(dataDir, 0o711)
    if (!(await lstat(place).catch(() => null)))
      await createCluster(dataDir, place, binForNew ?? (await findBinaries(null)))
  } catch (cause) {
    if (cause instanceof AssayError) throw cause
    throw new AssayError(`Could not use the data folder ${dataDir}: ${messageOf(cause)}`, { cause })
  }
  if (!existsSync(join(place, 'PG_VERSION'))) {
    throw new AssayError(
      `${await readlink(place).catch(() => place)} holds no PostgreSQL data. Restore it, or remove ${place} to start afresh.`,
    )
  }
  const folder = await realpath(place)
  return { folder, bin: await findBinaries(Number(await readFile(join(folder, 'PG_VERSION'), 'utf8'))) }
}
