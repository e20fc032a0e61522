import { posix } from 'node:path'
import { folderOf, foldersAbove, isAgentConfig } from '../skills/layout'

const SCRIPT = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|ps1|cmd|bat|rb|pl)$/i
const PATH = /[\p{L}\p{N}_@+./-]+/gu
/** An import leaves these out. */
const ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '.py', '/index.js', '/__init__.py']

/** Every word of a text that could be a path. Of `${ROOT}/a.sh` and `$ROOT/a.sh`, that is `/a.sh`. */
export function wordsIn(text: string): Set<string> {
  const words = text.replace(/\$\w+/g, ' ').replace(/\\n/g, ' ').replace(/\\+/g, '/').match(PATH) ?? []
  return new Set(words.filter((word) => word.length < 256).map((word) => word.replace(/(?<=\w)\.+$/, '')))
}

/**
 * The paths that a file may be naming. Settings and scripts name what they run in any way, but prose mentions
 * files of the user's project too, so from a skill only a script or a path that climbs out of it counts.
 */
export function pathsNamedBy(file: string, text: string, { isInSkill }: { isInSkill: boolean }): string[] {
  const isConfig = isAgentConfig(file)
  const isProse = /\.(?:mdx?|txt)$/i.test(file)
  if (/(?:^|\/)package(?:-lock)?\.json$/.test(file)) return []
  const anywhere = (word: string): string[] =>
    foldersAbove(file).map((folder) => posix.join(folder, `./${word}`))
  const imported = (word: string): string[] =>
    ENDINGS.map((ending) => posix.join(folderOf(file), `./${word}${ending}`))

  return [...wordsIn(text)].flatMap((word) => {
    const isScript = SCRIPT.test(word) && word.includes('/')
    if (isConfig)
      return /[./]/.test(word) ? [...anywhere(word), ...imported(word)] : imported(word).slice(0, 1)
    if (isInSkill) {
      if (word.includes('../')) return [...anywhere(word), ...imported(word)]
      return isScript || word.startsWith('/') ? anywhere(word) : []
    }
    if (isProse) return isScript ? anywhere(word) : []
    const asModule = word.includes('/') ? [] : imported(word.replaceAll('.', '/'))
    return [...(word.includes('/') ? anywhere(word) : []), ...imported(word), ...asModule]
  })
}
