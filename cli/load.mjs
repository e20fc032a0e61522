// A loader hook slows every import, a dependency's too, so our TypeScript is compiled once and kept until it changes.
import { randomUUID } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { compileOptions, flatNameOf } from './compile.mjs'
import { DIST, IS_CHECKOUT, ROOT } from './prepare.mjs'

const CACHE = join(ROOT, 'node_modules', '.cache', 'assay')
const SETTINGS = ['package.json', 'tsconfig.json', 'cli/load.mjs', 'cli/compile.mjs']
/** A process that is still running may yet import a chunk of an earlier build. */
const UNUSED_KEPT_MS = 30 * 24 * 3600 * 1000

/** @typedef {{ sources: string[], stamp: string, main: string, outputs: string[] }} Build */

/**
 * @param {string[]} sources
 * @returns {string}
 */
function stampOf(sources) {
  const stats = sources.map((source) => statSync(join(ROOT, source), { throwIfNoEntry: false }))
  return [ROOT, ...stats.map((stat) => `${stat?.size} ${stat?.mtimeMs}`)].join()
}

/**
 * Other commands may be reading it.
 * @param {string} path
 * @param {string | Uint8Array} content
 * @returns {void}
 */
function writeWhole(path, content) {
  const partial = `${path}.${randomUUID()}`
  writeFileSync(partial, content)
  renameSync(partial, path)
}

/**
 * @param {string} entry
 * @param {string} folder
 * @returns {Promise<Build>}
 */
async function compile(entry, folder) {
  mkdirSync(folder, { recursive: true })
  const { build } = await import('esbuild')
  const began = Date.now()
  const { outputFiles, metafile } = await build({
    ...compileOptions((path) => JSON.stringify(pathToFileURL(path))),
    ...{ entryPoints: [entry], outdir: folder, entryNames: 'entry-[hash]', write: false, metafile: true },
  })
  for (const { path, contents } of outputFiles) writeWhole(path, contents)
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    if (began - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? began) > UNUSED_KEPT_MS)
      rmSync(path, { force: true })
  const sources = [...SETTINGS, ...Object.keys(metafile.inputs)]
  const [main = ''] = Object.entries(metafile.outputs).find(([, output]) => output.entryPoint === entry) ?? []
  const isSettled = sources.every((source) => statSync(join(ROOT, source)).ctimeMs < began)
  const outputs = outputFiles.map(({ path }) => basename(path))
  return { sources, stamp: isSettled ? stampOf(sources) : '', main: basename(main), outputs }
}

/**
 * @param {string} entry
 * @returns {Promise<string>}
 */
async function compiled(entry) {
  const folder = join(CACHE, flatNameOf(entry))
  const record = join(folder, 'build.json')
  /** @type {Build | null} */
  const last = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : null
  if (
    last &&
    last.stamp === stampOf(last.sources) &&
    last.outputs.every((name) => existsSync(join(folder, name)))
  )
    return join(folder, last.main)
  const build = await compile(entry, folder)
  writeWhole(record, JSON.stringify(build))
  return join(folder, build.main)
}

/**
 * @param {string} entry
 * @returns {Promise<string>}
 */
async function runnable(entry) {
  if (!IS_CHECKOUT) return join(DIST, `${flatNameOf(entry)}.mjs`)
  return compiled(entry).catch(async (error) => {
    // Only a file system's error has a code. A checkout that cannot be written to runs from its sources.
    if (!error.code) throw error
    const { register } = await import('tsx/esm/api')
    register({ tsconfig: join(ROOT, 'tsconfig.json') })
    return join(ROOT, entry)
  })
}

/**
 * Runs one of our TypeScript modules, by its path from the root, and gives its exports.
 * @template Exports
 * @param {string} entry
 * @returns {Promise<Exports>}
 */
export async function load(entry) {
  return import(pathToFileURL(await runnable(entry)).href)
}
