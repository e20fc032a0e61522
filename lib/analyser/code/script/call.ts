import type { Scene } from '../scene'
import { unknown, type Value } from '../values'

/** One call of a library's function, from JavaScript or Python. */
export interface Call {
  scene: Scene
  language: 'javascript' | 'python'
  /** With imports resolved, such as `child_process.execSync`. */
  ref: string
  /** What a method is called on. */
  self: Value
  args: Value[]
  /** Python's keyword arguments. */
  named: Map<string, Value>
}

/** Judges a call, and gives its result. */
export type Calls = [refs: RegExp, handler: (call: Call) => Value][]

export function argument({ args, named }: Call, at: number, name = ''): Value {
  return args[at] ?? named.get(name) ?? unknown()
}

/** A keyword argument, or a field of an object of options. */
export function option({ args, named }: Call, ...names: string[]): Value | undefined {
  const holders = [named, ...args.map(({ fields }) => fields)]
  return names.flatMap((name) => holders.flatMap((fields) => fields?.get(name) ?? []))[0]
}

export function everything({ args, named }: Call): Value[] {
  return [...args, ...named.values()]
}

export function isTrue(value: Value | undefined): boolean {
  return value !== undefined && !/^(?:false|none|0|ǂ)$/i.test(value.text)
}

export function isFalse(value: Value | undefined): boolean {
  return /^false$/i.test(value?.text ?? '')
}
