import { groupBy } from '@/lib/core/collections'
import { readInvisible } from '../prose/invisible'
import { readMarkdown, readProse } from '../prose/read'
import type { Passage, Reading } from '../reading'
import { readProgram } from './program'
import { readValueAsCode } from './settings'
import { jsonValues, routeOf, tomlValues, type Value, type Values, yamlValues } from './values'

function jsonLinesValues(source: Passage): Values {
  const lines = source.text
    .split('\n')
    .map((text, index) => jsonValues({ ...source, line: source.line + index, text }))
  return {
    values: lines.flatMap(({ values }) => values),
    asides: lines.flatMap(({ asides }) => asides),
    tags: [],
    isValid: lines.every(({ isValid }) => isValid),
  }
}

const PARSERS: [RegExp, (source: Passage) => Values][] = [
  [/\.(?:json[c5]?|ipynb|sig|map)$/i, jsonValues],
  [/\.(?:jsonl|ndjson)$/i, jsonLinesValues],
  [/\.ya?ml$/i, yamlValues],
  [/\.toml$/i, tomlValues],
]

export function valuesOf(source: Passage): Values | null {
  return PARSERS.find(([name]) => name.test(source.file))?.[1](source) ?? null
}

/** Strings, keys and comments, as an agent that opens the file takes them in. */
export function readStrings(reading: Reading, { values, asides }: Pick<Values, 'values' | 'asides'>): void {
  for (const passage of [...values.map((value) => value.passage), ...asides]) {
    // An escape hides an invisible character from the reading of the file as written.
    if (/[^\p{ASCII}]/u.test(passage.text)) readInvisible(reading, passage)
    if (passage.text.includes('```')) readMarkdown(reading, passage)
    else if (/[^\w./:@+=-]/.test(passage.text)) readProse(reading, passage)
  }
}

function readNotebook(reading: Reading, values: Value[]): void {
  for (const cell of groupBy(
    values.filter(({ keys }) => keys[0] === 'cells'),
    ({ keys }) => keys[1],
  ).values()) {
    const lines = cell.filter(({ keys }) => keys[2] === 'source').map(({ passage }) => passage)
    const [first] = lines
    if (!first || !cell.some(({ keys, value }) => keys[2] === 'cell_type' && value === 'code')) continue
    const text = lines.map((line) => line.text).join('')
    const isOneLine = lines.at(-1)?.line === first.line
    const isShell = (line: string): boolean => /^\s*[!%]/.test(line)
    const only = (keep: (line: string) => string): Passage => ({
      ...first,
      isOneLine,
      text: text.split('\n').map(keep).join('\n'),
    })
    readProgram(
      reading,
      only((line) => (isShell(line) ? '' : line)),
      'python',
      true,
    )
    readProgram(
      reading,
      only((line) => (isShell(line) ? line.replace(/[!%]+/, '') : '')),
      'shell',
      true,
    )
  }
}

/** The commands in a workflow, a task file or a notebook. */
export function readCommandsIn(reading: Reading, { file }: Passage, values: Value[]): void {
  if (/\.ipynb$/i.test(file)) readNotebook(reading, values)
  for (const value of values) {
    const isCommand = /(?:^|\.)(?:run|cmds?|commands?|script|exec|shell)$/.test(routeOf(value))
    if (isCommand && typeof value.value === 'string') readValueAsCode(reading, value, 'shell')
  }
}
