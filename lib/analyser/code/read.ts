import { lineAt, type Passage, type Reading, type Span } from '../reading'
import { print } from './effects/print'
import type { Language } from './languages'
import type { Parsed } from './parsers'
import { readPowerShell } from './powershell/read'
import { type Disk, type Program, type Prose, Scene, WORK_SHARE } from './scene'
import { JAVASCRIPT } from './script/javascript'
import { Machine } from './script/machine'
import { PYTHON } from './script/python'
import { readShell } from './shell/read'
import { withoutConventions } from './snippets'
import { parseAs } from './syntax'
import { concat, labelsOf, unknown, type Value } from './values'

export { type Language, languageOfFence, languageOfFile } from './languages'

const LONGEST_CODE = 2_000_000
const DEEPEST_CODE = 6
const LEAST_WORK = 20_000_000
const WORK_TO_PARSE = 100

/** The fences of one document are steps of one task: one downloads, and the next runs. */
const disks = new WeakMap<Reading, Map<string, Disk>>()

function diskOf(reading: Reading, file: string): Disk {
  const ofFiles = disks.get(reading) ?? new Map<string, Disk>()
  const disk = ofFiles.get(file) ?? { files: new Map(), unpacked: [], hashed: [] }
  disks.set(reading, ofFiles.set(file, disk))
  return disk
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

function readInner(outer: Scene, language: Language, code: Value): Value {
  const around: Scene[] = []
  for (let scene: Scene | null = outer; scene?.outer; scene = scene.outer) around.push(scene)
  if (around.length >= DEEPEST_CODE) {
    outer.leaveUnread(`It holds code inside code, more than ${DEEPEST_CODE} deep.`)
    return unknown()
  }
  const runsItself = around.some(({ source }) => source === code.text)
  if (runsItself || !outer.spend((code.text.length + 10) * WORK_TO_PARSE)) return unknown()
  const printed: Value[] = []
  interpret(new Scene(outer.program, code.text, outer, labelsOf(code)), language, (value) =>
    printed.push(value),
  )
  return language === 'shell' ? concat(printed, '\n') : unknown()
}

/** After an error, the grammar can swallow whole commands, which an agent would still run one by one. */
function readByLine(scene: Scene): void {
  let start = 0
  for (const line of scene.source.split(/(?<![\\|])\n/)) {
    scene.at = { start, end: start + line.length }
    start += line.length + 1
    if (/^\s*[^\s#]/.test(line)) readInner(scene, 'shell', scene.literal(line))
  }
}

/** Neighbouring comments are one passage, with their markers blanked. */
function commentsIn(text: string, comments: Span[]): Prose[] {
  const runs: Span[] = []
  for (const { start, end } of comments) {
    const last = runs.at(-1)
    if (last && /^\n?[ \t]*$/.test(text.slice(last.end, start))) last.end = end
    else runs.push({ start, end })
  }
  const markers = /^[ \t]*(?:<?#+|\/\/+|\/?\*+\/?)|\*\/$/gm
  return runs.map(({ start, end }) => ({
    start,
    text: text.slice(start, end).replace(markers, (mark) => ' '.repeat(mark.length)),
    isComment: true,
  }))
}

function placed(passage: Passage, prose: Prose[]): Passage[] {
  let { line } = passage
  let counted = 0
  return prose
    .toSorted((one, other) => one.start - other.start)
    .map(({ start, ...rest }) => {
      line = lineAt({ ...passage, line, text: passage.text.slice(counted, start) }, start - counted)
      counted = start
      return { ...passage, line, ...rest }
    })
}

/** Judges code without running it. Gives back its comments and the text that it prints, to be read as prose. */
export function readCode(
  reading: Reading,
  passage: Passage,
  language: Language,
  { isSnippet }: { isSnippet: boolean },
): Passage[] {
  const { file, text } = passage
  const work = LEAST_WORK + text.length * WORK_SHARE
  const program: Program = {
    reading,
    passage,
    disk: diskOf(reading, file),
    prose: [],
    imports: isSnippet ? null : { scripts: new Map(), depth: 0 },
    said: new Set(),
    depth: 0,
    work,
    readInner,
  }
  const scene = new Scene(program, isSnippet ? withoutConventions(text, language) : text)
  const parsed = interpret(scene, language, (value) => print(scene, value))
  if (!parsed) return []

  const [error] = parsed.errors
  if (error && !isSnippet)
    scene.leaveUnread(`It does not parse as ${language}, at line ${lineAt(passage, error.start)}.`)
  if (error && language === 'shell') readByLine(scene)
  return placed(passage, [...commentsIn(text, parsed.comments), ...program.prose])
}
