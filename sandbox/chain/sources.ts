import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const CONTRACTS = new URL('./contracts/', import.meta.url)

export type Sources = Record<string, { content: string }>

/** Each file directly in `contracts/` holds a contract of its own name. */
export function contractNames(): string[] {
  return readdirSync(CONTRACTS).flatMap((file) => /^(\w+)\.sol$/.exec(file)?.[1] ?? [])
}

/** A contract's file and all that it imports, in the shape that solc takes. */
export function sourcesOf(name: string): Sources {
  const sources: Sources = {}
  function add(file: URL): void {
    const content = readFileSync(file, 'utf8')
    sources[file.href.slice(CONTRACTS.href.length)] = { content }
    for (const [, path = ''] of content.matchAll(/^import .*"(.+)";$/gm)) add(new URL(path, file))
  }
  add(new URL(`${name}.sol`, CONTRACTS))
  return sources
}

export function sourceHashOf(name: string): string {
  return createHash('sha256')
    .update(JSON.stringify(sourcesOf(name)))
    .digest('hex')
}

export function artifactPathOf(name: string): string {
  return fileURLToPath(new URL(`./artifacts/${name}.ts`, import.meta.url))
}
