// Builds what a package needs beyond its sources, so that it starts at once and never writes to where it lies.
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join, relative, sep } from 'node:path'
import { build } from 'esbuild'
import { compileOptions, flatNameOf } from '../cli/compile.mjs'
import { load } from '../cli/load.mjs'
import { DIST, ROOT } from '../cli/prepare.mjs'

const ENTRY = /(?<=')(?:cli|lib|sandbox)\/[\w/-]+\.ts(?=')/g
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]+/

/**
 * The command and its child processes: every module that cli/ names by its path.
 * @returns {Set<string>}
 */
function findEntries() {
  const files = readdirSync(join(ROOT, 'cli'), { recursive: true, encoding: 'utf8' })
  const sources = files.filter((file) => /(?<!\.test)\.(?:ts|mjs)$/.test(file))
  return new Set(sources.flatMap((file) => readFileSync(join(ROOT, 'cli', file), 'utf8').match(ENTRY) ?? []))
}

/**
 * @param {string} path
 * @returns {string}
 */
function urlFromDist(path) {
  return `new URL(${JSON.stringify(relative(DIST, path).replaceAll(sep, '/'))}, import.meta.url).href`
}

/**
 * @param {string} entry
 * @returns {Promise<string[]>} The packages that it imports.
 */
async function compileEntry(entry) {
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

/** @type {typeof import('../cli/site/build')} */
const { BUILD, ensureBuilt } = await load('cli/site/build.ts')
/** @type {typeof import('../cli/site/externals')} */
const { linkedPackages } = await load('cli/site/externals.ts')
await ensureBuilt()
const needed = await linkedPackages(BUILD)
rmSync(DIST, { recursive: true, force: true })
for (const entry of findEntries()) needed.push(...(await compileEntry(entry)))

const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
const missing = new Set(needed.filter((name) => !(name in dependencies)))
if (missing.size > 0)
  throw new Error(`The package imports ${[...missing].join(', ')}. List them under "dependencies".`)
