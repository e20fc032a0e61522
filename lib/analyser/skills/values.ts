// JSON, YAML and TOML as one flat list, so that what reads settings need not know which it has.
import { visit as visitJson } from 'jsonc-parser'
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Scalar } from 'yaml'
import { AssayError } from '@/lib/core/errors'
import { parseJson } from '@/lib/core/json'
import { CONTENT_LIMITS } from '../intake/limits'
import type { Passage } from '../reading'

export interface Value {
  /** The way to it. A list's indices are numbers. */
  keys: (string | number)[]
  value: unknown
  /** Its text, with the file's lines where it has several. */
  passage: Passage
}

export interface Values {
  values: Value[]
  /** Keys and comments, which an agent that opens the file reads too. */
  asides: Passage[]
  /** YAML's explicit tags. */
  tags: Passage[]
  isValid: boolean
}

const MOST_ALIASED_VALUES = 10_000
const MOST_STEPS = 2_000_000

function checkDepth(depth: number): void {
  const { jsonDepth } = CONTENT_LIMITS
  if (depth > jsonDepth) throw new AssayError(`It is nested more than ${jsonDepth} levels deep.`)
}

/** Each value holds the way to it, so depth multiplies the memory that many take. */
function checkSteps(steps: number): void {
  if (steps > MOST_STEPS) throw new AssayError('It has more nested values than the analyser reads.')
}

function oneLine({ file }: Passage, line: number, text: unknown): Passage {
  return { file, line, text: String(text ?? ''), isOneLine: true }
}

export function jsonValues(source: Passage): Values {
  const found: Values = { values: [], asides: [], tags: [], isValid: true }
  let depth = 0
  let steps = 0
  const enter = (): void => checkDepth(++depth)
  const leave = (): void => void depth--
  visitJson(
    source.text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty: (key, _offset, _length, line) =>
        void found.asides.push(oneLine(source, source.line + line, key)),
      onLiteralValue: (value, _offset, _length, line, _column, keysOf) => {
        if (typeof value === 'number') return
        steps += depth
        checkSteps(steps)
        found.values.push({ keys: keysOf(), value, passage: oneLine(source, source.line + line, value) })
      },
      onComment: (offset, length, line) =>
        void found.asides.push({
          ...source,
          line: source.line + line,
          text: source.text.slice(offset + 2, offset + length),
        }),
      onError: () => {
        found.isValid = false
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  )
  return found
}

/** Folding joins a scalar's lines, so it is read as written unless escapes make that another text. */
function scalarPassage(source: Passage, line: number, { type, value, range }: Scalar): Passage {
  const written = source.text.slice(range?.[0], range?.[1])
  if (type === 'BLOCK_LITERAL') return { ...source, line: line + 1, text: String(value) }
  if (!written.includes('\n') || (type === 'QUOTE_DOUBLE' && written.includes('\\')))
    return oneLine(source, line, value)
  const text = (type === 'PLAIN' ? written : written.slice(1).replace(/["']$/, '')).replace(/^[ \t]+/gm, '')
  return { ...source, line, text: type === 'BLOCK_FOLDED' ? text.replace(/^.*/, '') : text }
}

/** No tag builds anything, and aliases are followed only so far. */
export function yamlValues(source: Passage): Values {
  const found: Values = { values: [], asides: [], tags: [], isValid: true }
  const lineCounter = new LineCounter()
  const lineOf = (offset = 0): number => source.line + lineCounter.linePos(offset).line - 1
  const anchors = new Map<string, unknown>()
  let aliased = 0
  let steps = 0

  function walk(node: unknown, keys: Value['keys'], isAliased: boolean): void {
    checkDepth(keys.length)
    steps += keys.length
    checkSteps(steps)
    if (isAliased) aliased += isScalar(node) ? 1 + (node.source?.length ?? 0) / 100 : 1
    if (aliased > MOST_ALIASED_VALUES) throw new AssayError('Its YAML aliases expand too far.')
    if (!isNode(node)) return
    const line = lineOf(node.range?.[0])
    if (isAlias(node)) {
      found.isValid &&= anchors.has(node.source)
      walk(anchors.get(node.source), keys, true)
      return
    }
    if (node.anchor) anchors.set(node.anchor, node)
    if (node.tag)
      found.tags.push(oneLine(source, lineOf(source.text.lastIndexOf('!', node.range?.[0])), node.tag))
    if (isScalar(node))
      found.values.push({ keys, value: node.value, passage: scalarPassage(source, line, node) })
    if (isSeq(node)) for (const [index, item] of node.items.entries()) walk(item, [...keys, index], isAliased)
    if (!isMap(node)) return
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? String(key.source ?? key.value) : '?'
      if (isScalar(key)) found.asides.push(oneLine(source, lineOf(key.range?.[0]), name))
      else walk(key, [...keys, name], isAliased)
      walk(value, name === '<<' ? keys : [...keys, name], isAliased)
    }
  }

  const options = { lineCounter, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const
  for (const document of parseAllDocuments(source.text, options)) {
    found.isValid &&= document.errors.length === 0
    walk(document.contents, [], false)
  }
  for (const { index, 1: comment } of source.text.matchAll(/(?<!\S)#+(.*)/g)) {
    found.asides.push(oneLine(source, lineOf(index), comment))
  }
  return found
}

const TOML_TOKEN =
  /\n|#(?<comment>.*)|^[ \t]*\[\[?(?<table>[\w."' -]{1,200})\]\]?[ \t]*$|(?<![\w.-])(?<key>[\w.-]{1,200}|"[\w. -]{1,200}")[ \t]*=|(?<fence>"""|''')(?<long>[\s\S]*?)(?:\k<fence>|$(?![\s\S]))|"(?<basic>(?:[^"\\\n]|\\.)*)"?|'(?<literal>[^'\n]*)'?/gm

/** Only TOML's strings, which is all that can hold an order or a command. */
export function tomlValues(source: Passage): Values {
  const found: Values = { values: [], asides: [], tags: [], isValid: true }
  const partsOf = (name: string): string[] => name.replace(/["']/g, '').split('.')
  let [line, index] = [source.line, 0]
  let section: string[] = []
  let keys: string[] = []
  for (const { 0: token, groups = {} } of source.text.matchAll(TOML_TOKEN)) {
    const { comment, table, key, long, basic, literal } = groups
    const value = long ?? literal ?? (basic === undefined ? undefined : (parseJson(`"${basic}"`) ?? basic))
    if (comment) found.asides.push(oneLine(source, line, comment))
    if (table) section = partsOf(table)
    if (key) [keys, index] = [[...section, ...partsOf(key)], 0]
    if (value !== undefined) {
      const passage = { ...oneLine(source, line, value), isOneLine: long === undefined }
      found.values.push({ keys: [...keys, index++], value, passage })
    }
    line += token.split('\n').length - 1
  }
  return found
}

/** The way to a value with no indices, as `permissions.allow`. */
export function routeOf({ keys }: Value): string {
  return keys.filter((key) => typeof key === 'string').join('.')
}
