import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join, relative } from 'node:path'
import { AssayError } from '@/lib/core/errors'
import { NO_TELEMETRY, ROOT } from '../prepare.mjs'

const FOLDERS = ['app', 'client', 'components', 'inngest', 'lib']
const FILES = ['package.json', 'instrumentation-client.ts', 'next.config.ts', 'postcss.config.mjs']
const STAMP = join(ROOT, '.next', 'sources.sha256')

async function digestOfSources(): Promise<string> {
  const entries = await Promise.all(
    FOLDERS.map((folder) => readdir(join(ROOT, folder), { recursive: true, withFileTypes: true })),
  )
  const sources = entries
    .flat()
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.test.ts'))
    .map((entry) => relative(ROOT, join(entry.parentPath, entry.name)))
  const hash = createHash('sha256')
  for (const path of [...FILES, ...sources.sort()]) hash.update(path).update(await readFile(join(ROOT, path)))
  return hash.digest('hex')
}

/** Builds the site, unless the last build was of these very sources. */
export async function ensureBuilt(signal?: AbortSignal): Promise<void> {
  const digest = await digestOfSources()
  if ((await readFile(STAMP, 'utf8').catch(() => '')) === digest) return
  console.error('Building the site…')
  const next = createRequire(import.meta.url).resolve('next/dist/bin/next')
  const env = { ...process.env, ...NO_TELEMETRY, NODE_ENV: 'production' as const }
  const [status] = await once(
    spawn(process.execPath, [next, 'build'], { cwd: ROOT, env, stdio: ['ignore', 2, 2], signal }),
    'exit',
  )
  if (status !== 0) throw new AssayError('The site did not build.')
  await writeFile(STAMP, digest)
}
