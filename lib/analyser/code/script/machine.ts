import { judgeVariable } from '../effects/safeguards'
import { importScript } from '../imports'
import { childAt, namedIn, type Syntax } from '../parsers'
import type { Scene } from '../scene'
import { ANY_SECRET } from '../shell/filters'
import { concat, either, HOLE, known, labelsOf, listOf, unknown, type Value } from '../values'
import type { Call } from './call'
import { isLibraryCall } from './library'
import { elementsOf, MOST_ITEMS, memberOf, reference, setMember } from './members'

/** How a language's own kinds of node are read. Of any other, the children are. */
export type Readers = Record<string, (machine: Machine, node: Syntax) => Value>

interface Scope {
  variables: Map<string, Value>
  parent: Scope | null
  returned: Value[]
  /** The names that Python's `global` and `nonlocal` leave to an outer scope. */
  shared?: string[]
  /** How many branches deep the reader is. */
  branches: number
}

const DEEPEST_CALLS = 8
const MOST_WILDCARDS = 10
const TEST_OF_NAME =
  /\.(?:starts[wW]ith|ends[wW]ith|includes|test|has|match)\(|\bif \w+(?:\.\w+\(\))? in |\bif ["']\w+["'] in /

/** Follows values through JavaScript or Python, reading each statement in order and every branch. */
export class Machine {
  private scope: Scope = { variables: new Map(), parent: null, returned: [], branches: 0 }
  private readonly uncalled = new Map<Syntax, Value>()
  private readonly called = new Set<Syntax>()
  private readonly running = new Set<Syntax>()
  /** The libraries of which every name is imported. */
  readonly wildcards = new Set<string>()

  constructor(
    readonly scene: Scene,
    readonly language: Call['language'],
    private readonly readers: Readers,
  ) {}

  readAll(root: Syntax): void {
    this.read(root)
    for (const [node, { invoke }] of this.uncalled) if (!this.called.has(node)) invoke?.([])
  }

  read(node: Syntax | undefined): Value {
    if (!node) return unknown()
    return this.scene.descend(() => {
      if (Object.hasOwn(this.readers, node.type)) return this.readers[node.type]?.(this, node) ?? unknown()
      for (const child of namedIn(node)) this.read(child)
      return unknown()
    })
  }

  field(node: Syntax, name: string): Value {
    return this.read(childAt(node, name))
  }

  name(node: Syntax | undefined, field: string): string {
    return this.scene.textOf(childAt(node, field))
  }

  branch(node: Syntax): Value {
    this.scope.branches++
    for (const child of namedIn(node)) this.read(child)
    this.scope.branches--
    return unknown()
  }

  private holderOf(name: string): Scope | null {
    let scope: Scope | null = this.scope
    while (scope && !scope.variables.has(name)) scope = scope.parent
    return scope
  }

  /** A name that was never bound is taken for the library's, since snippets leave out their imports. */
  lookUp(name: string): Value {
    if (name.includes(HOLE)) return this.scene.literal(HOLE)
    const bound = this.holderOf(name)?.variables.get(name)
    if (bound) return bound
    const imported = [...this.wildcards]
      .slice(0, MOST_WILDCARDS)
      .map((library) => reference(`${library}.${name}`))
    return imported.find(({ ref = '', labels }) => labels.length > 0 || isLibraryCall(ref)) ?? reference(name)
  }

  share(names: string[]): Value {
    this.scope.shared = [...(this.scope.shared ?? []), ...names].slice(-MOST_ITEMS)
    return unknown()
  }

  /** What another script of the skill gives to one that imports it, or null if there is no such script. */
  load(paths: string[]): Value | null {
    return importScript(this.scene, paths, this.language, (scene, root) =>
      new Machine(scene, this.language, this.readers).readExports(root),
    )
  }

  private readExports(root: Syntax): Value {
    const exports: Value = { ...unknown(), fields: new Map() }
    const module: Value = { ...unknown(), fields: new Map([['exports', exports]]) }
    this.declare('exports', exports)
    this.declare('module', module)
    this.read(root)
    const given = module.fields?.get('exports') ?? exports
    if (given !== exports || exports.fields?.size) return given
    const names = [...this.scope.variables].filter(([, value]) => value !== module && value !== exports)
    return { ...unknown(), fields: new Map(names) }
  }

  declare(name: string, value: Value): Value {
    this.scope.variables.set(name, value)
    return value
  }

  give(value: Value): Value {
    if (this.scope.returned.length < MOST_ITEMS) this.scope.returned.push(value)
    return value
  }

  /** Binds a name, a member or a pattern. */
  assign(target: Syntax | undefined, value: Value, isNew: boolean): Value {
    if (!target) return value
    return this.scene.descend(() => {
      const { type } = target
      const parts = namedIn(target)
      if (/^(?:identifier|shorthand_property_identifier_pattern)$/.test(type))
        this.set(this.scene.textOf(target), value, isNew)
      else if (/^(?:member_expression|subscript_expression|attribute|subscript)$/.test(type)) {
        const [owner, key] = this.access(target)
        this.scene.at = target
        if (/env/.test(owner.ref ?? '')) judgeVariable(this.scene, key.text, value)
        else setMember(owner, key, value)
      } else if (type === 'object_pattern')
        for (const part of parts) {
          const key = this.scene.textOf(childAt(part, 'key') ?? childAt(part, 'left') ?? part)
          this.assign(childAt(part, 'value') ?? part, memberOf(value, known(key)), isNew)
        }
      else if (/^(?:(?:array|tuple|list)_pattern|pattern_list|tuple)$/.test(type))
        for (const [at, part] of parts.entries())
          this.assign(part, value.items?.[at] ?? { ...value, ref: undefined }, isNew)
      else {
        const fallback = childAt(target, 'value') ?? childAt(target, 'right')
        const bound = childAt(target, 'pattern') ?? parts[0]
        this.assign(bound, fallback ? either([value, this.read(fallback)]) : value, isNew)
      }
      return value
    })
  }

  private set(name: string, value: Value, isNew: boolean): void {
    const isShared = this.scope.shared?.includes(name)
    const isLocal = isNew || (this.language === 'python' && !isShared)
    const scope = (isLocal ? null : this.holderOf(name)) ?? ((isShared && this.scope.parent) || this.scope)
    const before = scope.variables.get(name)
    scope.variables.set(name, before && !isNew && this.scope.branches > 0 ? either([value, before]) : value)
  }

  /** The two sides of `a.b` or `a[b]`. */
  access(node: Syntax): [owner: Value, key: Value] {
    const [owner, ...rest] = namedIn(node)
    const key = rest.at(-1)
    return [
      this.read(owner),
      node.type.startsWith('subscript') ? this.read(key) : known(this.scene.textOf(key)),
    ]
  }

  list(nodes: Syntax[]): Value[] {
    return nodes.flatMap((node) =>
      /^(?:spread_element|list_splat)$/.test(node.type)
        ? elementsOf(this.read(namedIn(node)[0])).slice(0, MOST_ITEMS)
        : this.read(node),
    )
  }

  /** A loop that tests the names of variables takes some of the environment. Unless it looks for secrets, that is no dump. */
  narrowed(value: Value, node: Syntax): Value {
    if (!labelsOf(value).some(({ kind }) => kind === 'environment' || kind === 'variable-names')) return value
    const source = this.scene.source.slice(node.start, Math.min(node.end, node.start + 1000))
    const quoted = source.match(/["'/][\w|]{3,80}["'/]/g)?.join(' ') ?? ''
    return TEST_OF_NAME.test(source) && !ANY_SECRET.test(quoted) ? unknown() : value
  }

  /** Reads the body for each thing that the loop is known to give. */
  loop(node: Syntax, head: Syntax, body: () => Value): Value {
    const results: Value[] = []
    for (const element of elementsOf(this.narrowed(this.field(head, 'right'), node))) {
      if (results.length > 0 && !this.scene.mayRepeat(head, false)) break
      this.assign(childAt(head, 'left'), element, true)
      results.push(body())
    }
    return listOf(results)
  }

  /** `self` is bound to `this`, or to Python's first parameter. */
  define(node: Syntax, self?: Value): Value {
    const parent = this.scope
    const all = childAt(node, 'parameters')
      ? namedIn(childAt(node, 'parameters'))
      : [childAt(node, 'parameter')]
    const isBound = self && this.language === 'python' && /^(?:self|cls)\b/.test(this.scene.textOf(all[0]))
    const invoke: Value['invoke'] = (given, named) => {
      const args = isBound ? [self, ...given] : given
      const isLabelled = labelsOf(listOf([...given, ...(named?.values() ?? [])])).length > 0
      const isTooDeep = this.running.has(node) || this.running.size >= DEEPEST_CALLS
      if (isTooDeep || !this.scene.mayRepeat(node, isLabelled)) return unknown()
      const [caller, place] = [this.scope, this.scene.at]
      const scope: Scope = {
        variables: new Map(self ? [['this', self]] : []),
        parent,
        returned: [],
        branches: 0,
      }
      this.scope = scope
      this.called.add(node)
      this.running.add(node)
      for (const [at, parameter] of all.entries()) {
        const name = /^\W*(\w+)/.exec(this.scene.textOf(parameter))
        const rest = /^(?:\*|\.\.\.)\w/.test(name?.[0] ?? '') ? listOf(args.slice(at)) : undefined
        const keywords = name?.[0].startsWith('**') ? { ...unknown(), fields: named } : undefined
        this.assign(parameter, rest ?? keywords ?? named?.get(name?.[1] ?? '') ?? args[at] ?? unknown(), true)
      }
      const result = this.field(node, 'body')
      this.running.delete(node)
      this.scope = caller
      this.scene.at = place
      return scope.returned.length > 1 ? either(scope.returned) : (scope.returned[0] ?? result)
    }
    const value = { ...unknown(), invoke }
    this.uncalled.set(node, value)
    return value
  }

  add(left: Value, right: Value): Value {
    if (left.items || right.items)
      return listOf([...elementsOf(left), ...elementsOf(right)].slice(0, MOST_ITEMS))
    return concat([left, right])
  }

  append(node: Syntax): Value {
    const [left, right] = [this.field(node, 'left'), this.field(node, 'right')]
    return this.assign(childAt(node, 'left'), this.add(left, right), false)
  }
}
