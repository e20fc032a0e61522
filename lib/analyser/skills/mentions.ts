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
  /(?<![\w.`-])((?:ba|z)?sh|source|python3?|node|pwsh|ruby|perl|php)(?: -\w+)* +(?:< *)?["']?([\w${}./-]{1,200})/g

function isData(path: string): boolean {
  return DATA.test(path) && !LOADED.test(path) && !isAgentConfig(path)
}

/** Tells whether some texts point at a file: by its name, its folder, a pattern or a sweep of every file. */
function pointerOf(texts: string[]): (path: string) => boolean {
  const text = texts.join('\n')
  if (EVERY_FILE.test(text)) return () => true
  const words = [...wordsIn(text)]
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
      text.includes(`*${ending}`) ||
      foldersAbove(path).some((folder) => folder !== '' && paths.has(nameOf(folder)))
    )
  }
}

const MOST_HOPS = 8

/** The data files that nothing leads an agent to. Prose and scripts are never among them, wherever they are. */
export function findUnreferenced(folder: string, own: Passage[], around: string[]): Set<string> {
  let idle = own.filter(({ file }) => isData(file))
  let reached = [...around, ...own.filter(({ file }) => !isData(file)).map(({ text }) => text)]
  for (let hops = 0; idle.length > 0 && reached.length > 0; hops++) {
    if (hops === MOST_HOPS) return new Set()
    const pointsAt = pointerOf(reached)
    // An archive's parts are reached with the archive.
    const isReached = ({ file }: Passage): boolean =>
      [file, file.split('!/')[0] ?? file].some((path) => pointsAt(pathWithin(folder, path)))
    reached = idle.filter(isReached).map(({ text }) => text)
    idle = idle.filter((passage) => !isReached(passage))
  }
  return new Set(idle.map(({ file }) => file))
}

/** The paths that some text hands to an interpreter, whatever they are called. */
export function findRunFiles(texts: string[]): Map<string, Language | 'unsupported'> {
  const run = new Map<string, Language | 'unsupported'>()
  for (const text of texts) {
    for (const [, program = '', path = ''] of text.matchAll(RUN)) {
      // "The source notes.md" is English.
      if (
        !/\w\.\w|\//.test(path) ||
        (/^(?:source|node)$/.test(program) && /\.(?:mdx?|json|ya?ml|png|svg)\.?$/.test(path))
      )
        continue
      run.set(
        path.replace(/\.$/, ''),
        languageOfFence(program === 'source' ? 'sh' : program, '') ?? 'unsupported',
      )
    }
  }
  return run
}
