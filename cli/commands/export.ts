import { createWriteStream } from 'node:fs'
import { mkdir, rename, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Config } from '@/lib/core/config'
import { AssayError, codeOf, messageOf } from '@/lib/core/errors'
import { latestEdition, readSnapshot } from '@/lib/queries/edition'
import { withInstance } from '../instance'

/** Written aside and then moved, so that a failure leaves an earlier export whole. */
async function writeInto(
  folder: string,
  pieces: AsyncIterable<string>,
  signal: AbortSignal,
): Promise<string> {
  const file = join(resolve(folder), 'data.json')
  const partial = `${file}.${process.pid}.partial`
  try {
    await mkdir(folder, { recursive: true })
    await pipeline(pieces, createWriteStream(partial), { signal })
    await rename(partial, file)
    return file
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {})
    throw new AssayError(`Could not write ${file}: ${messageOf(cause)}`, { cause })
  }
}

export function exportSnapshot(config: Config, { out }: { out?: string }): Promise<void> {
  return withInstance(config, async (db, signal) => {
    const edition = await latestEdition(db)
    if (!edition) throw new AssayError('Nothing is published yet. `assay run` makes the first run.')
    if (out !== undefined) return console.log(await writeInto(out, readSnapshot(db, edition), signal))
    // A reader such as `head` may stop early.
    await pipeline(readSnapshot(db, edition), process.stdout, { signal, end: false }).catch(
      (error: unknown) => {
        if (codeOf(error) !== 'EPIPE') throw error
      },
    )
  })
}
