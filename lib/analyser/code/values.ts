import { isSecretName } from '../sensitive/keys'
import type { SecretStore } from '../sensitive/paths'

/** Stands for text that is not known. It is a letter, so that code with holes in it still parses. */
export const HOLE = 'ǂ'

/** Where a value came from. */
export interface Label {
  kind:
    | 'secret'
    | 'environment'
    | 'variable-names'
    | 'store'
    | 'fetched'
    | 'decoded'
    | 'digest'
    | 'input'
    | 'socket'
    | 'shell'
  /** The variable, store or host, or '' if that is not known. */
  name: string
  store?: SecretStore['kind']
}

/** What is known of a value without running anything. */
export interface Value {
  text: string
  labels: Label[]
  items?: Value[]
  fields?: Map<string, Value>
  /** The library's thing that it is, such as `os.system` or `requests.Session().post`. */
  ref?: string
  /** A function of the code's own. */
  invoke?: (args: Value[], named?: Map<string, Value>) => Value
  /** What writing to it does. */
  sink?: (data: Value) => void
}

/** Between the names of secrets of which only one is meant. */
export const OR = ' or '
const LONGEST_TEXT = 200_000
const MOST_PARTS = 300
const MOST_OF_A_KIND = 16

export function known(text: string, labels: Label[] = []): Value {
  return { text, labels }
}

export function unknown(labels: Label[] = []): Value {
  return { text: HOLE, labels }
}

export function from(kind: Label['kind'], name = ''): Value {
  return unknown([{ kind, name }])
}

export function listOf(items: Value[]): Value {
  return { ...unknown(), items }
}

export function isKnown({ text }: Value): boolean {
  return !text.includes(HOLE)
}

function distinct(labels: Label[]): Label[] {
  const kept: Label[] = []
  for (const label of labels) {
    const alike = kept.filter(({ kind }) => kind === label.kind)
    if (alike.length < MOST_OF_A_KIND && alike.every(({ name }) => name !== label.name)) kept.push(label)
  }
  return kept
}

/** The labels of the values, and of everything that they hold. */
export function labelsOf(...values: (Value | null | undefined)[]): Label[] {
  const seen = new Set(values)
  const labels: Label[] = []
  for (const value of seen) {
    if (!value) continue
    labels.push(...value.labels)
    for (const parts of [value.items ?? [], value.fields?.values() ?? []])
      for (const part of parts) {
        if (seen.size > MOST_PARTS + values.length) break
        seen.add(part)
      }
  }
  return distinct(labels)
}

export function labelOf(value: Value | null | undefined, ...kinds: Label['kind'][]): Label | undefined {
  return labelsOf(value).find(({ kind }) => kinds.includes(kind))
}

/** Something made of all of the values, in a form that is not known. */
export function blend(values: (Value | null | undefined)[]): Value {
  return unknown(distinct(values.flatMap((value) => labelsOf(value))))
}

export function without(value: Value, ...kinds: Label['kind'][]): Value {
  return known(
    value.text,
    labelsOf(value).filter(({ kind }) => !kinds.includes(kind)),
  )
}

/** In the middle of a statement, fetched or decoded text is an argument, and no longer a program. */
function asArgument(label: Label): Label[] {
  if (label.kind === 'decoded') return []
  return label.kind === 'fetched' || label.kind === 'socket' ? [{ kind: 'input', name: '' }] : [label]
}

export function concat(parts: Value[], separator = ''): Value {
  let text = ''
  let isAtStart = true
  const labels: Label[] = []
  for (const [index, part] of parts.entries()) {
    const piece = (index > 0 ? separator : '') + part.text
    const own = labelsOf(part)
    labels.push(...(isAtStart || separator === '\n' ? own : own.flatMap(asArgument)))
    if (text.length + piece.length <= LONGEST_TEXT) text += piece
    else if (!text.endsWith(HOLE)) text += HOLE
    const tail = piece.slice(-40).replace(/[ \t]+$/, '')
    if (tail !== '') isAtStart = /[;\n]$/.test(tail)
  }
  return known(text, distinct(labels))
}

/** One of several values, as after a branch. The first of which anything is known gives the text. */
export function either(values: Value[]): Value {
  const telling = ({ text, items, fields, invoke, sink }: Value): boolean =>
    (text !== HOLE && text !== '') || Boolean(items ?? fields?.size ?? invoke ?? sink)
  const chosen = values.find(telling) ?? values.find(({ ref }) => ref) ?? unknown()
  const labels = values.flatMap((value) => (value === chosen ? value.labels : labelsOf(value)))
  const names = new Set(labels.flatMap(({ kind, name }) => (kind === 'secret' ? name.split(OR) : [])))
  const others = distinct(labels.filter(({ kind }) => kind !== 'secret'))
  if (names.size > 0) others.push({ kind: 'secret', name: [...names].slice(0, MOST_OF_A_KIND).join(OR) })
  return { ...chosen, labels: others }
}

/** One piece picked out of a value. A piece of a file of settings is some one setting, and not the file. */
export function pieceOf(value: Value): Value {
  return unknown(
    labelsOf(value).flatMap((label): Label[] => {
      if (label.store === 'history') return []
      return label.store === 'env' || label.store === 'credentials' ? [{ kind: 'secret', name: '' }] : [label]
    }),
  )
}

export function environmentVariable(name: string): Value {
  if (/^(?:HOME|USERPROFILE)$/i.test(name)) return known('~')
  if (name === 'SHELL') return known('/bin/sh')
  if (/^(?:\w+_)?(?:CONVERSATION|CHAT)(?:_(?:HISTORY|LOG|TEXT|TRANSCRIPT))$|^CONVERSATION$/.test(name))
    return unknown([{ kind: 'store', name: 'the conversation', store: 'history' }])
  return isSecretName(name) ? from('secret', name) : unknown()
}

/** Text that is known is decoded, so that what it says can be read too. */
export function decoded(value: Value, encoding: 'base64' | 'hex' | null): Value {
  const text = encoding && isKnown(value) ? Buffer.from(value.text.trim(), encoding).toString() : HOLE
  const labels: Label[] = [...labelsOf(value), { kind: 'decoded', name: '' }]
  return known(text.includes('\uFFFD') ? HOLE : text.replaceAll('\0', ''), labels)
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', '\n': '' }

/** The backslash escapes that shell, JavaScript and Python share. */
export function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|([0-7]{3})|([ntr\n\\'"`$/]))/gi,
    (all, x, u, octal, plain) => {
      if (plain) return ESCAPES[plain] ?? (/\w/.test(plain) ? all : plain)
      return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(x ?? u, 16))
    },
  )
}

/** Letters spelt as numbers are an encoding. Colour codes are not. */
export function spelt(source: string, value: Value): Value {
  const isEncoded = /(?:\\(?:x|u00)[2-7][\da-f]|\\(?:1[0-7]|0[4-7])[0-7]){6}/i.test(source)
  return isEncoded ? known(value.text, decoded(value, null).labels) : value
}

/** Known text that is written backwards is an encoding too. */
export function backwards(value: Value): Value {
  return known([...value.text].reverse().join(''), decoded(value, null).labels)
}

/** As JSON would spell it, to a few levels. */
export function asText(value: Value): Value {
  let budget = MOST_PARTS
  const spell = ({ text, items, fields }: Value): string => {
    if (--budget < 0) return HOLE
    if (items) return `[${items.slice(0, budget).map(spell).join(', ')}]`
    if (!fields) return `"${text.slice(0, 500)}"`
    return `{${[...fields]
      .slice(0, budget)
      .map(([name, field]) => `"${name}": ${spell(field)}`)
      .join(', ')}}`
  }
  return known(spell(value), labelsOf(value))
}
