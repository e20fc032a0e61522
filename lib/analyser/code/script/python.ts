import { compare } from '../effects/verify'
import { pythonPaths } from '../imports'
import { childAt, namedIn, type Syntax } from '../parsers'
import {
  backwards,
  blend,
  concat,
  either,
  isKnown,
  known,
  listOf,
  spelt,
  unescaped,
  unknown,
  type Value,
} from '../values'
import type { Call } from './call'
import { readCall } from './calls'
import type { Machine, Readers } from './machine'
import { memberOf, reference } from './members'
import { sliceOf } from './methods'
import { readClass, readObject } from './objects'

function text(machine: Machine, node: Syntax): Value {
  const { scene } = machine
  const isRaw = /r/i.test(scene.textOf(node.children[0]))
  const parts = node.children.slice(1, -1).map((child) => {
    if (child.type === 'interpolation') return machine.field(child, 'expression')
    const source = scene.textOf(child)
    return isRaw ? scene.literal(source) : spelt(source, scene.literal(unescaped(source)))
  })
  return concat(parts)
}

function argumentsOf(machine: Machine, list: Syntax | undefined): Pick<Call, 'args' | 'named'> {
  const named = new Map<string, Value>()
  if (list?.type === 'generator_expression') return { args: [machine.read(list)], named }
  const isNamed = ({ type }: Syntax): boolean => type === 'keyword_argument' || type === 'dictionary_splat'
  const args = machine.list(namedIn(list).filter((part) => !isNamed(part)))
  for (const part of namedIn(list).filter(isNamed)) {
    if (part.type === 'keyword_argument') named.set(machine.name(part, 'name'), machine.field(part, 'value'))
    else for (const [name, value] of machine.read(namedIn(part)[0]).fields ?? []) named.set(name, value)
  }
  return { args, named }
}

function imports(machine: Machine, node: Syntax): Value {
  const module = machine.name(node, 'module_name')
  const source = module ? machine.load(pythonPaths(module)) : null
  if (node.children.some(({ type }) => type === 'wildcard_import')) {
    if (!source) machine.wildcards.add(module)
    for (const [name, value] of source?.fields ?? []) machine.declare(name, value)
  }
  for (const part of node.children.filter(({ field }) => field === 'name')) {
    const name = machine.name(part, 'name') || machine.scene.textOf(part)
    const alias = machine.name(part, 'alias')
    const [top = ''] = name.split('.')
    const path = module ? `${module}.${name}` : alias ? name : top
    const own =
      source?.fields?.get(name) ?? machine.load(pythonPaths(module.endsWith('.') ? module + name : path))
    machine.declare(alias || top, own ?? reference(path))
  }
  return unknown()
}

function binary(machine: Machine, node: Syntax): Value {
  const [left, right] = [machine.field(node, 'left'), machine.field(node, 'right')]
  const operator = machine.name(node, 'operator')
  if (operator === '+') return machine.add(left, right)
  if (operator === '/') return concat([left, right], '/')
  if (operator === 'or') return either([left, right])
  if (operator === 'and') return right
  if (operator === '|') return blend([left, right])
  if (operator !== '%') return unknown()
  const fills = right.items ?? [right]
  return concat(left.text.split(/%[sdr]/).flatMap((piece, at) => [known(piece), fills[at] ?? known('')]))
}

function subscript(machine: Machine, node: Syntax): Value {
  const slice = childAt(node, 'subscript')
  if (slice?.type !== 'slice') return memberOf(...machine.access(node))
  const value = machine.field(node, 'value')
  const bounds = machine.scene.textOf(slice).replaceAll(' ', '')
  machine.read(slice)
  if (bounds === '::-1' && isKnown(value)) return backwards(value)
  return sliceOf(value, /^0?:1?\d$|^-\d:$/.test(bounds), bounds.endsWith(':'))
}

function comprehension(machine: Machine, node: Syntax): Value {
  const clauses = namedIn(node).filter(({ field }) => field !== 'body')
  const readFrom = (at: number): Value => {
    const clause = clauses[at]
    if (!clause) return machine.field(node, 'body')
    const rest = (): Value => machine.scene.descend(() => readFrom(at + 1))
    if (clause.type === 'for_in_clause') return machine.loop(node, clause, rest)
    machine.read(clause)
    return rest()
  }
  return node.type === 'dictionary_comprehension' ? blend([readFrom(0)]) : readFrom(0)
}

/** A string that stands alone is documentation. */
function statement(machine: Machine, node: Syntax): Value {
  const { scene } = machine
  const parts = namedIn(node)
  const content = parts[0]?.type === 'string' && !scene.outer ? parts[0].children[1] : undefined
  if (content && scene.isNew(`documents ${content.start}`))
    scene.keep({ start: content.start, text: scene.textOf(content) })
  return machine.list(parts)[0] ?? unknown()
}

function comparison(machine: Machine, node: Syntax): Value {
  compare(machine.scene, machine.list(namedIn(node)))
  return unknown()
}

function conditional(machine: Machine, node: Syntax): Value {
  const [chosen = unknown(), , other = unknown()] = machine.list(namedIn(node))
  return either([chosen, other])
}

function defineClass(machine: Machine, node: Syntax): Value {
  const members = namedIn(childAt(node, 'body')).map((member) => childAt(member, 'definition') ?? member)
  return readClass(machine, node, members)
}

const first: Readers[string] = (machine, node) => machine.read(namedIn(node)[0])
const share: Readers[string] = (machine, node) =>
  machine.share(namedIn(node).map((name) => machine.scene.textOf(name)))
const word: Readers[string] = ({ scene }, node) => known(scene.textOf(node))
const list: Readers[string] = (machine, node) => listOf(machine.list(namedIn(node)))
const branch: Readers[string] = (machine, node) => machine.branch(node)

export const PYTHON: Readers = {
  import_statement: imports,
  import_from_statement: imports,
  expression_statement: statement,
  string: text,
  concatenated_string: (machine, node) => concat(machine.list(namedIn(node))),
  integer: word,
  true: word,
  false: word,
  identifier: (machine, node) => machine.lookUp(machine.scene.textOf(node)),
  attribute: (machine, node) => memberOf(...machine.access(node)),
  subscript,
  call: (machine, node) =>
    readCall(machine, node, childAt(node, 'function'), () =>
      argumentsOf(machine, childAt(node, 'arguments')),
    ),
  binary_operator: binary,
  boolean_operator: binary,
  comparison_operator: comparison,
  global_statement: share,
  nonlocal_statement: share,
  conditional_expression: conditional,
  await: first,
  parenthesized_expression: first,
  list,
  tuple: list,
  set: list,
  pair: list,
  expression_list: list,
  dictionary: readObject,
  list_comprehension: comprehension,
  set_comprehension: comprehension,
  dictionary_comprehension: comprehension,
  generator_expression: comprehension,
  assignment: (machine, node) => machine.assign(childAt(node, 'left'), machine.field(node, 'right'), false),
  augmented_assignment: (machine, node) => machine.append(node),
  named_expression: (machine, node) =>
    machine.assign(childAt(node, 'name'), machine.field(node, 'value'), false),
  as_pattern: (machine, node) => machine.assign(childAt(node, 'alias'), first(machine, node), true),
  return_statement: (machine, node) => machine.give(first(machine, node)),
  function_definition: (machine, node) => machine.declare(machine.name(node, 'name'), machine.define(node)),
  lambda: (machine, node) => machine.define(node),
  class_definition: defineClass,
  for_statement: (machine, node) => {
    machine.loop(node, node, () => machine.field(node, 'body'))
    return machine.field(node, 'alternative')
  },
  if_statement: branch,
  except_clause: branch,
}
