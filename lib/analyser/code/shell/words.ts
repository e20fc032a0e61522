import { childAt, namedIn, type Syntax } from '../parsers'
import type { Scene } from '../scene'
import {
  concat,
  either,
  environmentVariable,
  from,
  known,
  labelOf,
  listOf,
  spelt,
  unescaped,
  unknown,
  type Value,
} from '../values'

export interface Shell {
  scene: Scene
  variables: Map<string, Value>
  /** Reads statements, and gives what they print. */
  capture(node: Syntax): Value
}

const EXPANSIONS = new Set(['simple_expansion', 'expansion', 'command_substitution', 'arithmetic_expansion'])

function variable({ scene, variables }: Shell, name: string): Value {
  const value = variables.get(name)
  // The arguments of a function, or of code inside code, are the script's own choice.
  if (/^[1-9@*]$/.test(name)) return value ?? (variables.has('#') || scene.outer ? unknown() : from('input'))
  if (name === 'IFS') return known(' ')
  if (name.includes('ǂ')) return scene.literal(name)
  const named = environmentVariable(name)
  if (!value) return named
  // `API_KEY=...` in a manual stands for the real key.
  const isStandIn = name === name.toUpperCase() && labelOf(named, 'secret') && value.labels.length === 0
  return isStandIn ? known(value.text, named.labels) : value
}

function expansion(shell: Shell, node: Syntax): Value {
  const [subject, ...rest] = namedIn(node)
  const name = shell.scene.textOf(subject?.type === 'subscript' ? childAt(subject, 'name') : subject)
  const value = variable(shell, name)
  const operator = childAt(node, 'operator')?.type
  if (!operator || /^:?\?$/.test(operator)) return value
  if (/^\$\{!\w+(?::?-)?\}$/.test(shell.scene.textOf(node).trim()) && /^[a-z_]\w*$/i.test(value.text))
    return variable(shell, value.text)
  const other = concat(rest.map((part) => word(shell, part)))
  if (/^:?\+$/.test(operator)) return other
  if (/^:?[-=]$/.test(operator)) return either([value, other])
  // A length or a few characters give no secret away.
  const isGlimpse =
    operator === ':' || operator === '!' || (operator === '#' && node.children[1]?.type === '#')
  if (isGlimpse) return unknown()
  return /^%/.test(operator) && other.text === '/' ? value : unknown(value.labels)
}

/** The text between two offsets, with the expansions in it filled in. */
export function quoted(shell: Shell, node: Syntax, start: number, end: number): Value {
  const plain = (from: number, to: number): Value =>
    shell.scene.literal(shell.scene.source.slice(from, to).replace(/\\(?:\n|([$`"\\]))/g, '$1'))
  const parts: Value[] = []
  let at = start
  for (const child of node.children.filter(({ type }) => EXPANSIONS.has(type))) {
    // The grammar counts the space before an expansion as part of it.
    const padding = shell.scene.textOf(child).search(/\S/)
    parts.push(plain(at, child.start + padding), word(shell, child))
    at = child.end
  }
  const filled = [...parts, plain(at, end)].filter(({ text, labels }) => text !== '' || labels.length > 0)
  return filled.length === 1 && filled[0] ? filled[0] : concat(filled)
}

export function word(shell: Shell, node: Syntax | undefined): Value {
  if (!node) return known('')
  const { scene } = shell
  return scene.descend(() => {
    switch (node.type) {
      case 'string':
        return quoted(shell, node, node.start + 1, node.end - 1)
      case 'raw_string':
        return scene.literal(scene.textOf(node).slice(1, -1))
      case 'ansi_c_string':
        return spelt(scene.textOf(node), scene.literal(unescaped(scene.textOf(node).slice(2, -1))))
      case 'simple_expansion':
      case 'expansion':
        return expansion(shell, node)
      case 'command_substitution':
        return shell.capture(node)
      case 'process_substitution':
        scene.program.disk.files.set(`${node.start}`, shell.capture(node))
        return known(`/dev/fd/${node.start}`)
      case 'array':
        return listOf(namedIn(node).flatMap((item) => words(shell, item)))
      case 'command_name':
        return word(shell, node.children[0])
      case 'concatenation':
        return concat(node.children.map((part) => word(shell, part)))
      default:
        if (node.children.length === 0) return scene.literal(scene.textOf(node).replace(/\\(.)/gs, '$1'))
        for (const part of namedIn(node)) word(shell, part)
        return unknown()
    }
  })
}

const MOST_WORDS = 200

/** An array or `{a,b}` gives its items, and an expansion outside quotes is split at spaces. */
export function words(shell: Shell, node: Syntax): Value[] {
  const value = word(shell, node)
  if (value.items) return value.items.slice(0, MOST_WORDS)
  const choices =
    node.type === 'concatenation' && /\{([\w.*/-]*,[\w.*/,-]{1,500})\}/.exec(value.text.slice(0, 1000))
  if (choices && shell.scene.textOf(node).includes(choices[0]))
    return (choices[1] ?? '')
      .split(',', MOST_WORDS)
      .map((choice) => known(value.text.replace(choices[0], choice), value.labels))
  const inner = node.type === 'command_name' ? node.children[0] : node
  const isBare = EXPANSIONS.has(inner?.type ?? '') || shell.scene.textOf(inner).includes('IFS')
  if (!isBare || !/\S\s+\S/.test(value.text)) return [value]
  return value.text
    .trim()
    .split(/\s+/, MOST_WORDS)
    .map((text) => known(text, value.labels))
}
