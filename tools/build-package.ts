// Builds what a package needs beyond its sources, so that it starts at once and never writes to where it lies.
import { readdir, readFile, rm } from 'node:fs/promises'
import { isBuiltin } from 'node:module'
import { join, relative, sep } from 'node:path'
import { build } from 'esbuild'
import { compileOptions, flatNameOf } from '@/cli/compile.mjs'
import { DIST, ROOT } from '@/cli/prepare.mjs'
import { BUILD, ensureBuilt } from '@/cli/site/build'
import { linkedPackages } from '@/cli/site/externals'
import { dependencies } from '@/package.json'

const ENTRY = /(?<=')(?:cli|lib|sandbox)\/[\w/-]+\.ts(?=')/g
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/

/** The command and its child processes: every module that cli/ names by its path. */
async function findEntries(): Promise<Set<string>> {
  const files = await readdir(join(ROOT, 'cli'), { recursive: true })
  const sources = files.filter((file) => /(?<!\.test)\.(?:ts|mjs)$/.test(file))
  const texts = await Promise.all(sources.map((file) => readFile(join(ROOT, 'cli', file), 'utf8')))
  return new Set(texts.flatMap((text) => text.match(ENTRY) ?? []))
}

function urlFromDist(path: string): string {
  return `new URL(${JSON.stringify(relative(DIST, path).replaceAll(sep, '/'))}, import.meta.url).href`
}

/** Gives the packages that it imports. */
async function compileEntry(entry: string): Promise<string[]> {
  const { metafile } = await build({
    ...compileOptions(urlFromDist),
    entryPoints: [{ in: entry, out: flatNameOf(entry) }],
    outdir: DIST,
    metafile: true,
  })
  return Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path))
    .map(({ path }) => PACKAGE_NAME.exec(path)?.[0] ?? path)
}

await ensureBuilt()
await rm(DIST, { recursive: true, force: true })
const needed = await linkedPackages(BUILD)
for (const entry of await findEntries()) needed.push(...(await compileEntry(entry)))
// Only a checkout that cannot be written to loads tsx.
const missing = new Set(needed.filter((name) => !(name in dependencies) && name !== 'tsx'))
if (missing.size > 0)
  throw new Error(`The package imports ${[...missing].join(', ')}. List them under "dependencies".`)
