import { createWriteStream } from 'node:fs'
import { mkdir, rename, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Config } from '@/lib/core/config'
import { AssayError, codeOf, messageOf } from '@/lib/core/errors'
import type { Database } from '@/lib/db/client'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { listSnapshotFiles, readSnapshotFile } from '@/lib/queries/snapshots'
import { DATA_FILE } from '@/lib/snapshots/files'
import { readData } from '@/lib/snapshots/store'
import { withInstance } from '../instance'

/** All are written aside before any is moved, data.json last, so that a failure leaves an earlier export whole. */
async function writeInto(
  folder: string,
  db: Database,
  { id }: Edition,
  signal: AbortSignal,
): Promise<string> {
  const others = (await listSnapshotFiles(db, id))
    .map(({ name }) => name)
    .filter((name) => name !== DATA_FILE)
  const names = [...others, DATA_FILE]
  const pathOf = (name: string): string => join(resolve(folder), name)
  const aside = (name: string): string => `${pathOf(name)}.${process.pid}.partial`
  try {
    await mkdir(folder, { recursive: true })
    for (const name of names)
      await pipeline(readSnapshotFile(db, id, name), createWriteStream(aside(name)), { signal })
    for (const name of names) await rename(aside(name), pathOf(name))
    return pathOf(DATA_FILE)
  } catch (cause) {
    await Promise.allSettled(names.map((name) => rm(aside(name), { force: true })))
    throw new AssayError(`Could not write ${pathOf(DATA_FILE)}: ${messageOf(cause)}`, { cause })
  }
}

export function exportSnapshot(config: Config, { out }: { out?: string }): Promise<void> {
  return withInstance(config, async (db, signal) => {
    const edition = await latestEdition(db)
    if (!edition) throw new AssayError('Nothing is published yet. `assay run` makes the first run.')
    if (out !== undefined) return console.log(await writeInto(out, db, edition, signal))
    // A reader such as `head` may stop early.
    await pipeline(readData(db, edition.id), process.stdout, { signal, end: false }).catch(
      (error: unknown) => {
        if (codeOf(error) !== 'EPIPE') throw error
      },
    )
  })
}
