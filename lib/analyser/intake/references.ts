import { posix } from 'node:path'
import { folderOf, foldersAbove, isAgentConfig, nameOf } from '../skills/layout'

const SCRIPT = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|ps1|cmd|bat|rb|pl)$/i
const PATH = /[\p{L}\p{N}_@+./-]{1,256}/gu
/** An import leaves these out. */
const ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '.py', '/index.js', '/__init__.py']

/** Every word of a text that could be a path. Of `${ROOT}/a.sh` and `$ROOT/a.sh`, that is `/a.sh`. */
export function wordsIn(text: string): Set<string> {
  const plain = text
    .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\$\w+/g, ' ')
  // A backslash is Windows's separator or an escape, so it is taken both ways.
  const both = plain.includes('\\')
    ? `${plain.replace(/\\+/g, '/')} ${plain.replace(/\\[nrt]?/g, ' ')}`
    : plain
  const words = both.match(PATH)
  return new Set([...new Set(words)].map((word) => word.replace(/(?<=\w)\.+$/, '')))
}

/** The last part that a word must have to name one of these paths. */
export function lastPartsOf(paths: string[]): Set<string> {
  return new Set(paths.flatMap((path) => [nameOf(path), posix.parse(path).name, nameOf(folderOf(path))]))
}

/**
 * The paths that each word of a file may be naming. Settings and scripts name what they run in any way, but prose
 * mentions files of the user's project too, so from a skill only a script or a path that climbs out of it counts.
 */
export function* pathsNamedBy(
  file: string,
  text: string,
  isInSkill: boolean,
  lastParts: Set<string>,
): Generator<string[]> {
  if (/(?:^|\/)package(?:-lock)?\.json$/.test(file)) return
  const isConfig = isAgentConfig(file)
  const isProse = /\.(?:mdx?|txt)$/i.test(file)
  const inPlugin = wordsIn(text.match(/(?<=PLUGIN_ROOT\}?)\/\S{1,256}/g)?.join(' ') ?? '')
  const anywhere = (word: string): string[] =>
    foldersAbove(file).map((folder) => posix.join(folder, `./${word}`))
  const imported = (word: string): string[] =>
    ENDINGS.map((ending) => posix.join(folderOf(file), `./${word}${ending}`))

  function readingsOf(word: string): string[] {
    const isScript = SCRIPT.test(word) && word.includes('/')
    // A hook often names its script as a bare argument to a launcher that stands beside it.
    if (isConfig) return /[./]/.test(word) ? anywhere(word) : [posix.join(folderOf(file), word)]
    if (isInSkill && word.includes('../')) return [...anywhere(word), ...imported(word)]
    if (isInSkill || isProse) return isScript || inPlugin.has(word) ? anywhere(word) : []
    if (word.includes('/')) return [...anywhere(word), ...imported(word)]
    return [...imported(word), ...imported(word.replaceAll('.', '/'))]
  }

  for (const word of wordsIn(text)) {
    if (lastParts.has(nameOf(word)) || lastParts.has(word.slice(word.lastIndexOf('.') + 1)))
      yield readingsOf(word)
  }
}
