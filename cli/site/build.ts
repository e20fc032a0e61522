import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join, relative } from 'node:path'
import { AssayError } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { dependencies } from '@/package.json'
import { childOutput, relayOutput } from '../output'
import { IS_CHECKOUT, NO_TELEMETRY, ROOT } from '../prepare.mjs'
import { restorePackageNames } from './externals'

const FOLDERS = ['app', 'client', 'components', 'inngest', 'lib']
const FILES = [
  'package.json',
  'instrumentation.ts',
  'instrumentation-client.ts',
  'next.config.mjs',
  'postcss.config.mjs',
]
export const BUILD = join(ROOT, '.next')
const STAMP = join(BUILD, 'sources.sha256')

async function digestOfSources(): Promise<string> {
  const entries = await Promise.all(
    FOLDERS.map((folder) => readdir(join(ROOT, folder), { recursive: true, withFileTypes: true })),
  )
  const sources = entries
    .flat()
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'))
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith(join('client', 'dist')))
  const hash = createHash('sha256')
  for (const path of [...FILES, ...sources.sort()]) hash.update(path).update(await readFile(join(ROOT, path)))
  return hash.digest('hex')
}

/** Builds the site, unless the last build was of these very sources. A package comes built. */
export async function ensureBuilt(signal?: AbortSignal): Promise<void> {
  if (!IS_CHECKOUT) return
  const digest = await digestOfSources()
  if ((await readFile(STAMP, 'utf8').catch(() => '')) === digest) return
  log.info('Building the site…')
  const next = createRequire(import.meta.url).resolve('next/dist/bin/next')
  const env = { ...process.env, ...NO_TELEMETRY, NODE_ENV: 'production' as const }
  const child = spawn(process.execPath, [next, 'build'], {
    cwd: ROOT,
    env,
    stdio: ['ignore', ...childOutput()],
    signal,
  })
  relayOutput(child, 'build')
  const [status] = await once(child, 'exit')
  if (status !== 0) throw new AssayError('The site did not build.')
  await restorePackageNames(BUILD, Object.keys(dependencies))
  await writeFile(STAMP, digest)
}
