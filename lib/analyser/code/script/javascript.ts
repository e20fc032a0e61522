import { judgeOrigin } from '../effects/execute'
import { runFile } from '../effects/files'
import { compare } from '../effects/verify'
import { javascriptPaths } from '../imports'
import { childAt, namedIn, type Syntax } from '../parsers'
import { concat, either, known, listOf, spelt, unescaped, unknown, type Value } from '../values'
import { readCall } from './calls'
import type { Machine, Readers } from './machine'
import { memberOf, reference } from './members'
import { readClass, readObject } from './objects'

function text(machine: Machine, node: Syntax): Value {
  const { scene } = machine
  const part = (child: Syntax): Value =>
    child.type === 'template_substitution'
      ? machine.read(namedIn(child)[0])
      : scene.literal(unescaped(scene.textOf(child)))
  return spelt(scene.textOf(node), concat(namedIn(node).map(part)))
}

function moduleAt(machine: Machine, { text }: Value): Value {
  return machine.load(javascriptPaths(text)) ?? reference(text)
}

function call(machine: Machine, node: Syntax): Value {
  const callee = childAt(node, 'function') ?? childAt(node, 'constructor')
  const list = childAt(node, 'arguments')
  const args = (): Value[] =>
    list?.type === 'template_string' ? [machine.read(list)] : machine.list(namedIn(list))
  if (
    !/^(?:import|require)$/.test(callee && callee.end - callee.start < 8 ? machine.scene.textOf(callee) : '')
  )
    return readCall(machine, node, callee, () => ({ args: args(), named: new Map() }))
  const [path = unknown()] = args()
  machine.scene.at = node
  if (/^data:[^,]{0,100};base64/.test(path.text))
    judgeOrigin(machine.scene, unknown([{ kind: 'decoded', name: '' }]))
  else if (/^[/~ǂ.]/.test(path.text) && machine.scene.program.disk.files.size > 0)
    runFile(machine.scene, path, 'javascript')
  return moduleAt(machine, path)
}

function imports(machine: Machine, node: Syntax): Value {
  const module = moduleAt(machine, machine.field(node, 'source'))
  for (const part of namedIn(namedIn(node).find(({ type }) => type === 'import_clause'))) {
    if (part.type !== 'named_imports')
      machine.assign(part, (part.type === 'identifier' && module.fields?.get('default')) || module, true)
    else
      for (const one of namedIn(part))
        machine.declare(
          machine.name(one, 'alias') || machine.name(one, 'name'),
          memberOf(module, known(machine.name(one, 'name'))),
        )
  }
  return unknown()
}

function declareFunction(machine: Machine, node: Syntax): Value {
  return machine.declare(machine.name(node, 'name'), machine.define(node))
}

/** Functions are hoisted. */
function block(machine: Machine, node: Syntax): Value {
  const statements = namedIn(node).map((statement) => childAt(statement, 'declaration') ?? statement)
  const isFunction = ({ type }: Syntax): boolean => type.endsWith('function_declaration')
  for (const statement of statements.filter(isFunction)) declareFunction(machine, statement)
  for (const statement of statements) if (!isFunction(statement)) machine.read(statement)
  const chosen = node.children.find(({ children }) => children[1]?.type === 'default')
  const declared = childAt(chosen, 'declaration')
  if (declared) machine.declare('default', machine.lookUp(machine.name(declared, 'name')))
  return unknown()
}

function binary(machine: Machine, node: Syntax): Value {
  const [left, right] = [machine.field(node, 'left'), machine.field(node, 'right')]
  const operator = machine.name(node, 'operator')
  if (operator === '+') return concat([left, right])
  if (/^[!=]==?$/.test(operator)) compare(machine.scene, [left, right])
  if (operator === '&&') return right
  return operator === '||' || operator === '??' ? either([left, right]) : unknown()
}

function ternary(machine: Machine, node: Syntax): Value {
  machine.field(node, 'condition')
  return either([machine.field(node, 'consequence'), machine.field(node, 'alternative')])
}

const first: Readers[string] = (machine, node) => machine.read(namedIn(node)[0])
const word: Readers[string] = ({ scene }, node) => known(scene.textOf(node))
const name: Readers[string] = (machine, node) => machine.lookUp(machine.scene.textOf(node))
const member: Readers[string] = (machine, node) => memberOf(...machine.access(node))
const define: Readers[string] = (machine, node) => machine.define(node)
const branch: Readers[string] = (machine, node) => machine.branch(node)

export const JAVASCRIPT: Readers = {
  program: block,
  statement_block: block,
  import_statement: imports,
  export_statement: (machine, node) =>
    childAt(node, 'value') ? machine.declare('default', machine.field(node, 'value')) : unknown(),
  string: text,
  template_string: text,
  number: word,
  true: word,
  false: word,
  identifier: name,
  this: name,
  meta_property: name,
  member_expression: member,
  subscript_expression: member,
  call_expression: call,
  new_expression: call,
  binary_expression: binary,
  ternary_expression: ternary,
  await_expression: first,
  as_expression: first,
  satisfies_expression: first,
  non_null_expression: first,
  computed_property_name: first,
  parenthesized_expression: first,
  sequence_expression: (machine, node) => machine.list(namedIn(node)).at(-1) ?? unknown(),
  array: (machine, node) => listOf(machine.list(namedIn(node))),
  object: readObject,
  variable_declarator: (machine, node) =>
    machine.assign(childAt(node, 'name'), machine.field(node, 'value'), true),
  assignment_expression: (machine, node) =>
    machine.assign(childAt(node, 'left'), machine.field(node, 'right'), false),
  augmented_assignment_expression: (machine, node) => machine.append(node),
  return_statement: (machine, node) => machine.give(first(machine, node)),
  function_declaration: declareFunction,
  function_expression: define,
  generator_function: define,
  arrow_function: define,
  method_definition: define,
  class_declaration: (machine, node) => readClass(machine, node, namedIn(childAt(node, 'body'))),
  for_in_statement: (machine, node) => machine.loop(node, node, () => machine.field(node, 'body')),
  if_statement: branch,
  switch_statement: branch,
  catch_clause: branch,
}
