// Tree-sitter's WebAssembly. It never gives memory back, and once it has run out it fails on every text.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import pLimit from 'p-limit'
import type { Parser } from 'web-tree-sitter'
import { AssayError } from '@/lib/core/errors'

const GRAMMARS = ['bash', 'tsx', 'typescript', 'python', 'powershell'] as const
export type GrammarName = (typeof GRAMMARS)[number]

const PAGE_BYTES = 64 * 1024
/** `most` is the library's own limit. A lower one would leave more code unread, and so be a new `RULESET`. */
const MEMORY_BYTES = { first: 2 ** 25, kept: 2 ** 28, most: 2 ** 31 }

interface Runtime {
  parsers: Record<GrammarName, Parser>
  memory: WebAssembly.Memory
}

let runtime: Runtime | null = null
const grammars = new Map<GrammarName, WebAssembly.Module>()
const inTurn = pLimit(1)

/** Asked of Node itself, since a bundler rewrites an imported `createRequire` and its `resolve`. */
function nodeRequire(): NodeJS.Require {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)
}

/** The library holds its one instance for as long as it is loaded. */
function loadLibraryAfresh(): typeof import('web-tree-sitter') {
  const load = nodeRequire()
  const path = load.resolve('web-tree-sitter')
  const library = load(path)
  delete load.cache[path]
  return library
}

/** V8 would spend seconds optimising a grammar's huge lexer, and hold the process open to finish. */
function compileOnce(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  setFlagsFromString('--no-wasm-dynamic-tiering')
  setFlagsFromString('--no-wasm-tier-up')
  setFlagsFromString('--no-wasm-lazy-compilation')
  try {
    return new WebAssembly.Module(bytes)
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering')
    setFlagsFromString('--wasm-tier-up')
    setFlagsFromString('--wasm-lazy-compilation')
  }
}

async function loadGrammar(name: GrammarName): Promise<WebAssembly.Module> {
  const folder = join(nodeRequire().resolve('@vscode/tree-sitter-wasm/package.json'), '../wasm')
  const grammar =
    grammars.get(name) ??
    compileOnce(await readFile(join(/* turbopackIgnore: true */ folder, `tree-sitter-${name}.wasm`)))
  grammars.set(name, grammar)
  return grammar
}

async function start(): Promise<Runtime> {
  const library = loadLibraryAfresh()
  const { first, most } = MEMORY_BYTES
  const memory = new WebAssembly.Memory({ initial: first / PAGE_BYTES, maximum: most / PAGE_BYTES })
  await library.Parser.init({ wasmMemory: memory, printErr: () => {} })
  const parsers = {} as Runtime['parsers']
  for (const name of GRAMMARS)
    parsers[name] = new library.Parser().setLanguage(library.Language.loadSync(await loadGrammar(name)))
  return { parsers, memory }
}

/** Lends sound parsers to one audit at a time, so that what one does to them cannot show in another's report. */
export function withParsers<Result>(audit: () => Promise<Result>): Promise<Result> {
  return inTurn(async () => {
    runtime ??= await start()
    try {
      return await audit()
    } finally {
      if (runtime && runtime.memory.buffer.byteLength > MEMORY_BYTES.kept) runtime = null
    }
  })
}

/** Null if the parser fails. The audit then parses nothing more, since each further failure would take seconds. */
export function tryParser<Result>(name: GrammarName, use: (parser: Parser) => Result): Result | null {
  if (!runtime) throw new AssayError('Its code was not read, since other code here made the parser fail.')
  try {
    return use(runtime.parsers[name])
  } catch {
    runtime = null
    return null
  }
}
