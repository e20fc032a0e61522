import { chmod, mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Lifetime } from '@/cli/lifetime'

/** A data folder that is removed when the lifetime ends, with a database that had to be put elsewhere. */
export async function temporaryDataDir(lifetime: Lifetime): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'assay-bench-'))
  lifetime.onEnd(async () => {
    const cluster = await realpath(join(folder, 'postgres')).catch(() => folder)
    for (const path of [cluster, folder]) await rm(path, { recursive: true, force: true })
  })
  await chmod(folder, 0o711)
  return folder
}
