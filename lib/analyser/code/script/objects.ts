import { childAt, namedIn, type Syntax } from '../parsers'
import { labelsOf, listOf, unknown, type Value } from '../values'
import type { Machine } from './machine'
import { MOST_ITEMS } from './members'

export function readObject(machine: Machine, node: Syntax): Value {
  const fields = new Map<string, Value>()
  const spread: Value[] = []
  for (const part of namedIn(node)) {
    const key = childAt(part, 'key')
    if (key)
      fields.set(
        key.type === 'property_identifier' ? machine.scene.textOf(key) : machine.read(key).text,
        machine.field(part, 'value'),
      )
    else if (part.type === 'method_definition') fields.set(machine.name(part, 'name'), machine.define(part))
    else if (part.type.startsWith('shorthand'))
      fields.set(machine.scene.textOf(part), machine.lookUp(machine.scene.textOf(part)))
    else {
      const other = machine.read(namedIn(part)[0])
      for (const [name, value] of other.fields ?? []) if (fields.size < MOST_ITEMS) fields.set(name, value)
      spread.push(unknown(other.labels))
    }
  }
  return { ...unknown(labelsOf(listOf(spread))), fields }
}

/** All of a class's objects are taken for one. */
export function readClass(machine: Machine, node: Syntax, members: Syntax[]): Value {
  const fields = new Map<string, Value>()
  const self: Value = { ...unknown(), fields }
  for (const member of members) {
    if (/^(?:method|function)_definition$/.test(member.type))
      fields.set(machine.name(member, 'name'), machine.define(member, self))
    else if (childAt(member, 'value'))
      fields.set(machine.name(member, 'name'), machine.field(member, 'value'))
    else fields.set(machine.name(namedIn(member)[0], 'left'), machine.read(member))
  }
  const invoke: Value['invoke'] = (args, named) => {
    ;(fields.get('constructor') ?? fields.get('__init__'))?.invoke?.(args, named)
    return self
  }
  return machine.declare(machine.name(node, 'name'), { ...self, invoke })
}
