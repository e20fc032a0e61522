import { type JSONPath, visit } from 'jsonc-parser'
import type { Passage } from '../reading'

export interface JsonString {
  /** Its decoded text, on its line of the file. */
  passage: Passage
  /** The first few steps to it from the root. */
  path: JSONPath
  /** The key that holds it, or itself if it is a key. */
  key: string
  isKey: boolean
  /** The nearest parameter that it names or describes. */
  parameter?: string
}

/** Every string at any depth, keys too. */
export function stringsIn(file: Passage): JsonString[] {
  const strings: JsonString[] = []
  const add = (text: string, line: number, path: JSONPath, isKey: boolean): void => {
    const passage = { file: file.file, line: file.line + line, text, isOneLine: true }
    const properties = path.lastIndexOf('properties')
    const parameter = properties !== -1 && path[2] === 'inputSchema' ? path[properties + 1] : undefined
    strings.push({
      passage,
      path: path.slice(0, 4),
      key: String(path.at(-1)),
      isKey,
      parameter: parameter?.toString(),
    })
  }
  visit(file.text, {
    onObjectProperty: (key, _offset, _length, line, _column, path) => add(key, line, [...path(), key], true),
    onLiteralValue(value: unknown, _offset, _length, line, _column, path) {
      if (typeof value === 'string') add(value, line, path(), false)
    },
  })
  return strings
}

/** `readThe_notes` as "read the notes". */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .toLowerCase()
    .trim()
}
