import { execFile } from 'node:child_process'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { settingsOf } from '@/cli/child'
import type { Instance } from '@/cli/instance'
import { ROOT } from '@/cli/prepare.mjs'
import { sum } from '@/lib/core/collections'
import { highestDuring, peakResidentMb } from '../usage'

export interface VerifyCost {
  filesMb: number
  ms: number
  peakMb: number
}

/** Exports the latest run and verifies it, with the commands themselves. It fails if the snapshot does not verify. */
export async function measureVerifying({ config }: Instance, signal: AbortSignal): Promise<VerifyCost> {
  const [command, folder] = [join(ROOT, 'cli/assay.mjs'), join(config.dataDir, 'export')]
  const options = { env: { ...process.env, ...settingsOf(config) }, signal }
  await promisify(execFile)(process.execPath, [command, 'export', '--out', folder], options)
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))))

  const startedAt = performance.now()
  const verifying = promisify(execFile)(process.execPath, [command, 'verify', folder], options)
  const peakMb = await highestDuring(verifying, () => peakResidentMb(verifying.child.pid ?? 0))
  return { filesMb: sum(files.map(({ size }) => size)) / 2 ** 20, ms: performance.now() - startedAt, peakMb }
}
