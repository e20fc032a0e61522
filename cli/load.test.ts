import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'

/** A copy of the loader, with a program of two modules. */
function project() {
  const root = mkdtempSync(join(tmpdir(), 'assay load-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(join(root, 'node_modules'))
  for (const name of ['esbuild', 'tsx'])
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name))
  const loader = ['load', 'compile', 'forked', 'prepare'].map((name) => `cli/${name}.mjs`)
  for (const name of ['package.json', 'package-lock.json', 'tsconfig.json', ...loader])
    cpSync(name, join(root, name))
  const write = (name, text) => writeFileSync(join(root, name), text)
  write('main.ts', "const { word } = await import('@/word')\nconsole.log(word)")
  write('word.ts', "export const word: string = import.meta.url.split('/').at(-1)")
  const run = () =>
    spawnSync(process.execPath, [join(root, 'cli/forked.mjs'), 'main.ts'], { encoding: 'utf8' }).stdout.trim()
  return { write, run, cache: join(root, 'node_modules/.cache/assay/main-ts') }
}

it("keeps each module's own URL, and compiles again when a source changes or an output is lost", () => {
  const { write, run, cache } = project()
  expect(run()).toBe('word.ts')
  write('word.ts', "export const word = 'changed'")
  expect(run()).toBe('changed')
  for (const name of readdirSync(cache)) if (name.startsWith('chunk')) rmSync(join(cache, name))
  expect(run()).toBe('changed')
})

it('runs from the sources where it cannot write', () => {
  const { write, run } = project()
  write('node_modules/.cache', '')
  expect(run()).toBe('word.ts')
})
