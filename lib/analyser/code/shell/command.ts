import type { Scene } from '../scene'
import { known, type Value } from '../values'

/** One program being started, from a shell or from a list of arguments. */
export interface Command {
  scene: Scene
  name: string
  args: Value[]
  input: Value | null
  /** Starts another, as `sudo` does. */
  run(words: Value[], input: Value | null): Value
}

/** Judges a command, and gives what it prints. */
export type Handler = (command: Command) => Value
export type Commands = [names: RegExp, handler: Handler][]

export interface Options {
  operands: Value[]
  has(names: string): boolean
  all(names: string): Value[]
}

export function silence(): Value {
  return known('')
}

/**
 * Reads options as getopt does. `valued` names those that take a value, with spaces between and no dashes.
 * With `stopsAtOperand`, the first operand starts another command line.
 */
export function optionsOf(args: Value[], valued = '', stopsAtOperand = false): Options {
  const takesValue = new Set(valued.split(' '))
  const found: [string, Value][] = []
  const operands: Value[] = []
  let hasEnded = false
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? silence()
    const { text, labels } = arg
    if (hasEnded || !/^-./.test(text)) {
      operands.push(arg)
      hasEnded ||= stopsAtOperand
    } else if (text === '--') hasEnded = true
    else if (text.startsWith('--')) {
      const [name = ''] = text.slice(2).split('=', 1)
      if (text.includes('=')) found.push([name, known(text.slice(name.length + 3), labels)])
      else found.push([name, (takesValue.has(name) && args[++at]) || silence()])
    } else
      for (const [index, letter] of [...text.slice(1, 20)].entries()) {
        if (!takesValue.has(letter)) {
          found.push([letter, silence()])
          continue
        }
        const rest = text.slice(index + 2)
        found.push([letter, rest ? known(rest, labels) : (args[++at] ?? silence())])
        break
      }
  }
  const all = (names: string): Value[] =>
    found.flatMap(([name, value]) => (names.split(' ').includes(name) ? [value] : []))
  return { operands, all, has: (names) => all(names).length > 0 }
}
