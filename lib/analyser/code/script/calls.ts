import type { Syntax } from '../parsers'
import { known, listOf, unknown, type Value } from '../values'
import type { Call } from './call'
import { isLibraryCall, LIBRARY_CALLS } from './library'
import type { Machine } from './machine'
import { elementsOf, MOST_ITEMS, reference } from './members'
import { METHODS } from './methods'

/** `f.call(self, a)` and `f.apply(self, [a])` are `f(a)`. */
function forwarded(method: string, [, ...args]: Value[]): Value[] {
  return method === 'call' ? args : elementsOf(args[0] ?? unknown())
}

export function readCall(
  machine: Machine,
  node: Syntax,
  callee: Syntax | undefined,
  read: () => Pick<Call, 'args' | 'named'>,
): Value {
  const isMethod = callee && /^(?:member_expression|subscript_expression|attribute)$/.test(callee.type)
  const [owner, key] = isMethod ? machine.access(callee) : [unknown(), known('')]
  const self = key.text === 'filter' ? machine.narrowed(owner, node) : owner
  const isForwarded =
    machine.language === 'javascript' &&
    /^(?:call|apply)$/.test(key.text) &&
    (self.invoke !== undefined || isLibraryCall(self.ref ?? ''))
  const own = isForwarded ? self : isMethod ? self.fields?.get(key.text) : machine.read(callee)
  const { args: given, named } = read()
  const args = isForwarded ? forwarded(key.text, given) : given
  if (own?.invoke) return own.invoke(args, named)

  const { ref = '' } = own?.ref ? own : isMethod ? reference(`${self.ref ?? ''}.${key.text}`) : unknown()
  const handler = (LIBRARY_CALLS.find(([refs]) => refs.test(ref)) ??
    METHODS.find(([names]) => names.test(key.text)))?.[1]
  // In a chain of calls, the link is cited and not the chain's start.
  const link = isMethod && callee.children[0]?.type.startsWith('call') ? callee.children.at(-1) : undefined
  machine.scene.at = { start: link?.start ?? node.start, end: node.end }
  const call: Call = {
    scene: machine.scene,
    language: machine.language,
    ref: ref || key.text,
    self,
    args,
    named,
  }
  const result = handler ? handler(call) : reference(`${ref}()`)
  return callBack(call, key.text, result)
}

/** A function that is handed to a library is called with the library's result. */
function callBack({ self, args }: Call, method: string, result: Value): Value {
  const callbacks = args.flatMap(({ invoke }) => invoke ?? [])
  if (callbacks.length === 0) return result
  if (/^(?:map|flatMap|forEach)$/.test(method))
    return listOf(
      elementsOf(self)
        .slice(0, MOST_ITEMS)
        .flatMap((element) => callbacks.map((invoke) => invoke([element]))),
    )
  const isFailure = method === 'catch' || args[0]?.text === 'error'
  const given = isFailure ? unknown() : method === 'then' ? self : result
  const results = callbacks.map((invoke) => invoke([given, given]))
  return method === 'then' ? (results[0] ?? result) : result
}
