// How our TypeScript becomes modules for Node, in a checkout's cache and in the package alike.
import { readFileSync } from 'node:fs'
import { ROOT } from './prepare.mjs'

/**
 * @param {string} entry
 * @returns {string}
 */
export function flatNameOf(entry) {
  return entry.replace(/\W/g, '-')
}

/**
 * @param {(path: string) => string} urlOf An expression for a source's URL, which its `import.meta.url` must remain.
 * @returns {import('esbuild').BuildOptions}
 */
export function compileOptions(urlOf) {
  /** @type {import('esbuild').Plugin} */
  const keepModuleUrls = {
    name: 'keep-module-urls',
    setup(build) {
      build.onLoad({ filter: /\.(?:ts|mjs)$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', () => urlOf(path)),
        loader: path.endsWith('.ts') ? 'ts' : 'js',
      }))
    },
  }
  return {
    absWorkingDir: ROOT,
    tsconfig: 'tsconfig.json',
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    chunkNames: 'chunk-[hash]',
    outExtension: { '.js': '.mjs' },
    plugins: [keepModuleUrls],
  }
}
