import { posix } from 'node:path'
import type { Passage, Reading } from '../reading'
import { type Language, languageOfFile } from './languages'
import type { Syntax } from './parsers'
import { Scene, WORK_SHARE } from './scene'
import { parseAs } from './syntax'
import { HOLE, unknown, type Value } from './values'

/** Past these limits an import is not followed. Its script is still read by itself. */
const DEEPEST_IMPORTS = 3
const MOST_IMPORTED_TEXT = 2_000_000
const LONGEST_PATH = 300
/** A file named after one of these must not hide what the real library does. */
const PYTHON_LIBRARY =
  /^(?:os|sys|io|builtins|subprocess|asyncio|pty|runpy|importlib|threading|multiprocessing|socket|ssl|smtplib|http|urllib\d?|requests|httpx|aiohttp|websockets?|boto3|dns|shutil|pathlib|glob|tempfile|zipfile|tarfile|sqlite3|dotenv|json|yaml|pickle|marshal|base64|binascii|codecs|zlib|gzip|lzma|bz2)(?:\.|$)/

const importedText = new WeakMap<Reading, number>()

export function pythonPaths(module: string): string[] {
  if (PYTHON_LIBRARY.test(module)) return []
  const dots = /^\.*/.exec(module)?.[0].length ?? 0
  const path = '../'.repeat(Math.max(dots - 1, 0)) + module.slice(dots).replaceAll('.', '/')
  return [`${path}.py`, posix.join(path, '__init__.py')]
}

export function javascriptPaths(path: string): string[] {
  if (!/^[.ǂ]/.test(path)) return []
  const stem = path.replace(/\.js$/, '')
  return [path, ...['.js', '.ts', '/index.js', '/index.ts'].map((ending) => stem + ending)]
}

/** The working folder is not known, so it looks beside the script and then in each folder above. */
function find({ passage, program }: Scene, paths: string[]): Passage | undefined {
  const relative = paths
    .map((path) => (path.includes(HOLE) ? `.${path.slice(path.lastIndexOf(HOLE) + 1)}` : path))
    .filter((path) => path.length <= LONGEST_PATH && !/^[/~]/.test(path))
  const folders = passage.file.split('/')
  while (folders.pop() !== undefined)
    for (const path of relative) {
      const found = program.reading.sibling?.(posix.join(...folders, path))
      if (found) return found
    }
  return undefined
}

/** Reads another script of the same skill, once, so that values can be followed through it. Null if there is none. */
export function importScript(
  importer: Scene,
  paths: string[],
  language: Language,
  read: (scene: Scene, root: Syntax) => Value,
): Value | null {
  const { program } = importer
  const { reading, imports } = program
  const passage = imports && find(importer, paths)
  if (!imports || !passage || passage.file === program.passage.file) return null
  const earlier = imports.scripts.get(passage.file)
  if (earlier) return earlier

  const own = languageOfFile(passage.file, passage.text) ?? 'shell'
  const total = (importedText.get(reading) ?? 0) + passage.text.length
  const isSameLanguage = own === language || (own === 'typescript' && language === 'javascript')
  if (!isSameLanguage || imports.depth >= DEEPEST_IMPORTS || total > MOST_IMPORTED_TEXT) return null
  importedText.set(reading, total)
  const parsed = parseAs(own, passage.text)
  if (!parsed) return null

  program.work += passage.text.length * WORK_SHARE
  // Scripts that import each other find this, and stop.
  imports.scripts.set(passage.file, unknown())
  imports.depth++
  const exported = read(new Scene(program, passage.text, null, [], passage), parsed.root)
  imports.depth--
  imports.scripts.set(passage.file, exported)
  return exported
}
