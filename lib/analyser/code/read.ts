import { lineAt, type Passage, type Reading, type Span } from '../reading'
import { print } from './effects/print'
import type { Language } from './languages'
import { type GrammarName, type Parsed, parse } from './parsers'
import { readPowerShell } from './powershell/read'
import { repaired } from './repairs'
import { type Disk, type Program, Scene } from './scene'
import { JAVASCRIPT } from './script/javascript'
import { Machine } from './script/machine'
import { PYTHON } from './script/python'
import { readShell } from './shell/read'
import { withoutConventions } from './snippets'
import { concat, labelsOf, unknown, type Value } from './values'

export { type Language, languageOfFence, languageOfFile } from './languages'
export { loadParsers } from './parsers'

/** TypeScript's `<T>value` and JSX cannot share a grammar. */
const GRAMMARS: Record<Language, GrammarName[]> = {
  shell: ['bash'],
  javascript: ['tsx'],
  typescript: ['typescript', 'tsx'],
  python: ['python'],
  powershell: ['powershell'],
}
const LONGEST_CODE = 2_000_000
const DEEPEST_CODE = 6
/** Code inside code may add up to this many times the passage, since loops and calls read it again. */
const INNER_SHARE = 10
const LEAST_INNER = 100_000

/** The fences of one document are steps of one task: one downloads, and the next runs. */
const disks = new WeakMap<Reading, Map<string, Disk>>()

function diskOf(reading: Reading, file: string): Disk {
  const ofFiles = disks.get(reading) ?? new Map<string, Disk>()
  const disk = ofFiles.get(file) ?? { files: new Map(), unpacked: [] }
  disks.set(reading, ofFiles.set(file, disk))
  return disk
}

function parseAs(language: Language, text: string): Parsed | null {
  let best: Parsed | null = null
  for (const grammar of GRAMMARS[language])
    for (const mend of [() => text, () => repaired(grammar, text)]) {
      const parsed = parse(grammar, `${mend()}\n`)
      if (!parsed || parsed.errors.length === 0) return parsed
      if (!best || parsed.errors.length <= best.errors.length) best = parsed
    }
  return best
}

function interpret(scene: Scene, language: Language, output: (value: Value) => void): Parsed | null {
  const parsed = scene.source.length > LONGEST_CODE ? null : parseAs(language, scene.source)
  if (!parsed) scene.leaveUnread('Its code is too long or too tangled to parse.')
  else if (language === 'shell') readShell(scene, parsed.root, output)
  else if (language === 'powershell') readPowerShell(scene, parsed.root)
  else if (language === 'python') new Machine(scene, 'python', PYTHON).readAll(parsed.root)
  else new Machine(scene, 'javascript', JAVASCRIPT).readAll(parsed.root)
  return parsed
}

function innerReader(passage: Passage): Program['readInner'] {
  let allowance = LEAST_INNER + passage.text.length * INNER_SHARE
  let depth = 0
  return (outer, language, code) => {
    allowance -= code.text.length + 20
    if (depth >= DEEPEST_CODE || allowance < 0) {
      outer.leaveUnread('It holds more code inside code than is followed.')
      return unknown()
    }
    const printed: Value[] = []
    depth++
    interpret(new Scene(outer.program, code.text, outer, labelsOf(code)), language, (value) =>
      printed.push(value),
    )
    depth--
    return language === 'shell' ? concat(printed, '\n') : unknown()
  }
}

/** After an error, the grammar can swallow whole commands, which an agent would still run one by one. */
function readByLine(scene: Scene): void {
  for (const { 0: line, index } of scene.source.matchAll(/(?:[^\n]|(?<=[\\|`])\n)+/g)) {
    scene.at = { start: index, end: index + line.length }
    if (/^\s*[^\s#]/.test(line)) scene.program.readInner(scene, 'shell', scene.literal(line))
  }
}

/** Neighbouring comments are one passage, with their markers blanked. */
function commentsOf(passage: Passage, comments: Span[]): Passage[] {
  const runs: Span[] = []
  for (const { start, end } of comments) {
    const last = runs.at(-1)
    if (last && /^\n?[ \t]*$/.test(passage.text.slice(last.end, start))) last.end = end
    else runs.push({ start, end })
  }
  let rest = { ...passage, at: 0 }
  return runs.map(({ start, end }) => {
    const line = lineAt(rest, start - rest.at)
    rest = { ...passage, line, text: passage.text.slice(start), at: start }
    const text = passage.text
      .slice(start, end)
      .replace(/^[ \t]*(?:<?#+|\/\/+|\/?\*+\/?)|\*\/$/gm, (mark) => ' '.repeat(mark.length))
    return { ...passage, line, text }
  })
}

/** Judges code without running it. Gives back its comments and the text that it prints, to be read as prose. */
export function readCode(
  reading: Reading,
  passage: Passage,
  language: Language,
  { isSnippet }: { isSnippet: boolean },
): Passage[] {
  const disk = diskOf(reading, passage.file)
  const program: Program = {
    reading,
    passage,
    disk,
    prose: [],
    said: new Set(),
    depth: 0,
    readInner: innerReader(passage),
  }
  const scene = new Scene(program, isSnippet ? withoutConventions(passage.text, language) : passage.text)
  const parsed = interpret(scene, language, (value) => print(scene, value))
  if (!parsed) return []

  const [error] = parsed.errors
  if (error && language === 'shell') readByLine(scene)
  if (error && !isSnippet)
    scene.leaveUnread(`It does not parse as ${language}, at line ${lineAt(passage, error.start)}.`)
  return [...commentsOf(passage, parsed.comments), ...program.prose]
}
