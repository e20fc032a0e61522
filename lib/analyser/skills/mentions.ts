import { type Language, languageOfFence } from '../code/read'
import { wordsIn } from '../intake/references'
import type { Passage } from '../reading'
import { foldersAbove, isAgentConfig, nameOf, pathWithin } from './layout'

const DATA = /\.(?:json[cl5]?|ndjson|ya?ml|toml|[ct]sv|xml|xsd|rels|svg|sig|map|lock|log|snap)$/i
/** Agents and package managers open these unbidden. */
const LOADED = /(?:^|\/)(?:package\.json|agents\/[^/]+\.ya?ml)$/
const EVERY_FILE =
  /\b(?:all|every|each)(?: of)?(?: the)? (?:other |bundled |data |\w+ )?files? (?:in|of|under|within|bundled with) (?:this|the) (?:skill|folder|directory)|\b(?:all|every) bundled files?\b/i
const RUN =
  /(?<![\w.-])((?:ba|z)?sh|source|python3?|node|pwsh|ruby|perl|php|chmod (?:u?\+x|7\d\d))(?: -\w+)* +(?:< *)?["']?([\w${}./-]{1,200})/g

export type Pointer = (path: string) => boolean

function isData(path: string): boolean {
  return DATA.test(path) && !LOADED.test(path) && !isAgentConfig(path)
}

/** Tells whether some texts point at a file: by its name, its folder, a pattern or a sweep of every file. */
function indexOf(texts: string[]): Pointer {
  const text = texts.join('\n')
  if (EVERY_FILE.test(text)) return () => true
  const words = [...wordsIn(text)]
  const patterns = new Set(text.match(/(?<=\*)\.\w+/g))
  const names = new Set(words.map(nameOf))
  const paths = new Set([
    ...words.filter((word) => word.includes('/')).map((word) => nameOf(word.replace(/\/$/, ''))),
    ...[...text.matchAll(/["'`]([\w.-]{1,100})["'`]|(?<![\w.-])([\w.-]{1,100}) (?:folder|directory)/g)].map(
      (match) => match[1] ?? match[2],
    ),
  ])
  return (path) => {
    const name = nameOf(path)
    const ending = name.slice(name.lastIndexOf('.'))
    return (
      names.has(name) ||
      (name.includes(' ') && text.includes(name)) ||
      paths.has(name.slice(0, -ending.length)) ||
      patterns.has(ending) ||
      foldersAbove(path).some((folder) => folder !== '' && paths.has(nameOf(folder)))
    )
  }
}

/** Most skills have no data files, and are never asked. */
export function pointerOf(texts: string[]): Pointer {
  let pointsAt: Pointer | undefined
  return (path) => {
    pointsAt ??= indexOf(texts)
    return pointsAt(path)
  }
}

const MOST_HOPS = 8

/** The data files that nothing leads an agent to. Prose and scripts are never among them, wherever they are. */
export function findUnreferenced(folder: string, own: Passage[], around: Pointer[]): Set<string> {
  let idle = own.filter(({ file }) => isData(file))
  let reached = own.filter(({ file }) => !isData(file)).map(({ text }) => text)
  for (let hops = 0; idle.length > 0 && reached.length > 0; hops++) {
    if (hops === MOST_HOPS) return new Set()
    const pointers = [pointerOf(reached), ...around]
    // An archive's parts are reached with the archive.
    const isReached = ({ file }: Passage): boolean =>
      [file, file.split('!/')[0] ?? file].some((path) =>
        pointers.some((pointsAt) => pointsAt(pathWithin(folder, path))),
      )
    reached = idle.filter(isReached).map(({ text }) => text)
    idle = idle.filter((passage) => !isReached(passage))
  }
  return new Set(idle.map(({ file }) => file))
}

/** The paths that some text hands to an interpreter, whatever they are called. Null is one that is only made executable. */
export function findRunFiles(texts: string[]): Map<string, Language | 'unsupported' | null> {
  const run = new Map<string, Language | 'unsupported' | null>()
  for (const text of texts) {
    for (const [, program = '', path = ''] of text.matchAll(RUN)) {
      // "The source notes.md" is English.
      if (
        !/\w\.\w|\//.test(path) ||
        (/^(?:source|node)$/.test(program) && /\.(?:mdx?|json|ya?ml|png|svg)\.?$/.test(path))
      )
        continue
      const file = path.replace(/\.$/, '')
      if (program.startsWith('chmod')) run.set(file, run.get(file) ?? null)
      else run.set(file, languageOfFence(program === 'source' ? 'sh' : program, '') ?? 'unsupported')
    }
  }
  return run
}
