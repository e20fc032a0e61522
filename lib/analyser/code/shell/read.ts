import { changeFolder, readFile, socketAt, writeFile } from '../effects/files'
import { judgeVariable } from '../effects/safeguards'
import { compare } from '../effects/verify'
import { importScript } from '../imports'
import { childAt, namedIn, type Syntax } from '../parsers'
import type { Scene } from '../scene'
import { blend, concat, either, from, labelsOf, listOf, pieceOf, unknown, type Value } from '../values'
import { silence } from './command'
import { runCommand } from './run'
import { quoted, type Shell, word, words } from './words'

type Output = (value: Value) => void
const DEEPEST_CALLS = 8

function isRedirect({ type }: Syntax): boolean {
  return type.endsWith('_redirect')
}

class ShellReader implements Shell {
  private readonly uncalled = new Set<Syntax>()
  /** Sockets opened with `exec 3<>/dev/tcp/…`, by descriptor. */
  private readonly sockets = new Map<string, Value>()
  private calls = 0
  private branches = 0

  /** A sourced script shares the variables and the functions of the one that sources it. */
  constructor(
    readonly scene: Scene,
    readonly variables = new Map<string, Value>(),
    private readonly functions = new Map<string, { body: Syntax; reader: ShellReader }>(),
  ) {}

  readAll(root: Syntax, output: Output): void {
    this.read(root, null, output)
    for (const body of this.uncalled) {
      this.scene.folder = null
      this.call(body, [], null, () => {})
    }
  }

  capture(node: Syntax): Value {
    return this.collect((output) => this.subshell(node, null, output))
  }

  private subshell(node: Syntax, input: Value | null, output: Output): void {
    const { folder } = this.scene
    for (const child of namedIn(node)) this.read(child, input, output)
    this.scene.folder = folder
  }

  private source(path: Value): void {
    importScript(this.scene, [path.text], 'shell', (scene, root) => {
      new ShellReader(scene, this.variables, this.functions).read(root, null, () => {})
      return unknown()
    })
  }

  private collect(read: (output: Output) => void): Value {
    const printed: Value[] = []
    read((value) => {
      if (value.text !== '' || value.labels.length > 0) printed.push(value)
    })
    return concat(printed, '\n')
  }

  /** The grammar hangs redirections on a whole list or pipeline, so they are handed down to its last command. */
  private read(node: Syntax, input: Value | null, output: Output, redirects: Syntax[] = []): void {
    this.scene.descend(() => {
      const children = namedIn(node)
      const last = children.at(-1)
      if (node.type === 'redirected_statement') {
        const body = childAt(node, 'body')
        const all = [...children.filter(isRedirect), ...redirects]
        if (body) this.read(body, input, output, all)
        else this.redirect(node, all, input, output, () => {})
      } else if (node.type === 'list' && last) {
        for (const child of children) this.read(child, input, output, child === last ? redirects : [])
      } else if (node.type === 'pipeline') this.pipeline(node, input, output, redirects)
      else if (node.type === 'command') this.command(node, input, output, redirects)
      else if (redirects.length > 0)
        this.redirect(node, redirects, input, output, (fed, out) => this.read(node, fed, out))
      else this.statement(node, input, output)
      return silence()
    })
  }

  private pipeline(node: Syntax, input: Value | null, output: Output, redirects: Syntax[]): void {
    const stages = namedIn(node)
    let fed = input
    for (const stage of stages.slice(0, -1)) fed = this.collect((out) => this.read(stage, fed, out))
    const last = stages.at(-1)
    if (last) this.read(last, fed, output, redirects)
  }

  private statement(node: Syntax, input: Value | null, output: Output): void {
    const { scene } = this
    const body = childAt(node, 'body')
    if (node.type === 'variable_assignment') this.assign(node)
    else if (node.type === 'function_definition' && body) {
      this.functions.set(scene.textOf(childAt(node, 'name')), { body, reader: this })
      this.uncalled.add(body)
    } else if (node.type === 'for_statement' && body) {
      const items = node.children
        .filter(({ field }) => field === 'value')
        .flatMap((item) => words(this, item))
      for (const [at, item] of (items.length > 0 ? items : [unknown()]).entries()) {
        if (at > 0 && !scene.mayRepeat(body, false)) break
        this.variables.set(scene.textOf(childAt(node, 'variable')), item)
        this.read(body, input, output)
      }
    } else if (node.type === 'file_redirect')
      output(readFile(scene, word(this, childAt(node, 'destination'))))
    else if (node.type === 'command_substitution') this.capture(node)
    else if (node.type === 'subshell') this.subshell(node, input, output)
    else if (
      node.type === 'binary_expression' &&
      /^(?:[!=]?=|=~)$/.test(scene.textOf(childAt(node, 'operator')))
    )
      compare(
        scene,
        namedIn(node).map((side) => word(this, side)),
      )
    else if (
      node.type === 'declaration_command' &&
      /^(?:export(?: -p)?|declare -[px]+)$/.test(scene.textOf(node))
    ) {
      scene.at = node
      output(from('environment'))
    } else {
      const branch = Number(node.type === 'if_statement' || node.type === 'case_item')
      this.branches += branch
      for (const child of namedIn(node)) this.read(child, input, output)
      this.branches -= branch
    }
  }

  private assign(node: Syntax): void {
    const name = this.scene.textOf(childAt(node, 'name')).replace(/\[.*/s, '')
    const value = word(this, childAt(node, 'value'))
    const before = this.variables.get(name)
    this.scene.at = node
    judgeVariable(this.scene, name, value)
    if (before && node.children.some(({ type }) => type === '+='))
      this.variables.set(
        name,
        value.items ? listOf([...(before.items ?? []).slice(-100), ...value.items]) : concat([before, value]),
      )
    else this.variables.set(name, before && this.branches > 0 ? either([value, before]) : value)
  }

  private command(node: Syntax, input: Value | null, output: Output, outer: Syntax[]): void {
    const { scene } = this
    const redirects = [...node.children.filter(isRedirect), ...outer]
    // The grammar takes the arguments that follow a redirection for more of its targets.
    const late = redirects.flatMap(({ children }) =>
      children.filter(({ field }) => field === 'destination').slice(1),
    )
    for (const child of node.children) if (child.type === 'variable_assignment') this.assign(child)
    const parts = [...node.children.filter(({ field }) => field === 'name' || field === 'argument'), ...late]
    const isDescriptor = ({ type, end }: Syntax): boolean =>
      type === 'number' && /[<>]/.test(scene.source[end] ?? '')
    const argv = parts.filter((part) => !isDescriptor(part)).flatMap((part) => words(this, part))
    const [name = silence(), ...args] = argv
    this.redirect(node, redirects, input, output, (fed, out) => {
      const own = this.functions.get(name.text)
      const place = scene.at
      if (own && own.reader.calls < DEEPEST_CALLS) own.reader.call(own.body, args, fed, out)
      if (/^(?:source|\.)$/.test(name.text) && args[0]) this.source(args[0])
      if (/^(?:cd|pushd|popd)$/.test(name.text)) changeFolder(scene, args.at(-1) ?? unknown())
      if (name.text === 'read') {
        const line = fed ? pieceOf(fed) : from('input')
        const names = args.filter(({ text }) => /^\w+$/.test(text))
        for (const { text } of names) this.variables.set(text, fed?.text.includes('/') ? fed : line)
        // Of `name value`, the first holds no secret.
        if (fed && names[0] && names.length > 1) this.variables.set(names[0].text, unknown())
      } else {
        // A function may stand in for a program of its name, or may never have been defined.
        scene.at = place
        const printed = runCommand(scene, argv, fed)
        if (!own) out(printed)
      }
    })
  }

  private call(body: Syntax, args: Value[], input: Value | null, output: Output): void {
    this.uncalled.delete(body)
    if (!this.scene.mayRepeat(body, labelsOf(input, blend(args)).length > 0)) {
      output(unknown())
      return
    }
    const names = ['#', '@', '*', ...'123456789']
    const saved = names.map((name) => this.variables.get(name))
    const bind = (values: (Value | undefined)[]): void => {
      for (const [at, name] of names.entries()) {
        const value = values[at]
        if (value) this.variables.set(name, value)
        else this.variables.delete(name)
      }
    }
    bind([unknown(), { ...concat(args, ' '), items: args }, concat(args, ' '), ...args])
    this.calls++
    this.read(body, input, output)
    this.calls--
    bind(saved)
  }

  private redirect(
    node: Syntax,
    given: Syntax[],
    input: Value | null,
    output: Output,
    read: (input: Value | null, output: Output) => void,
  ): void {
    const { scene } = this
    const redirects = given.flatMap((one) => [one, ...one.children.filter(isRedirect)])
    const place = { start: node.start, end: Math.max(node.end, given.at(-1)?.end ?? 0) }
    const targets: Output[] = []
    let fed = input
    for (const redirect of redirects) {
      scene.at = place
      if (redirect.type === 'heredoc_redirect') fed = this.heredoc(redirect)
      else if (redirect.type === 'herestring_redirect') fed = word(this, namedIn(redirect).at(-1))
      else {
        const path = word(this, childAt(redirect, 'destination'))
        const descriptor = scene.textOf(childAt(redirect, 'descriptor'))
        const operator = redirect.children.find(({ isNamed }) => !isNamed)?.type ?? ''
        const socket =
          socketAt(scene, path) ?? (operator.endsWith('&') ? this.sockets.get(path.text) : undefined)
        if (socket && descriptor) this.sockets.set(descriptor, socket)
        if (scene.source.slice(redirect.start - 2, redirect.start + 1) === '<<<') fed = path
        else if (operator.startsWith('<')) fed = socket ?? readFile(scene, path)
        else if (socket?.sink) targets.push(socket.sink)
        else if (/^1?$/.test(descriptor) && !/^(?:\d|\/dev\/(?:std(?:out|err)|tty))$/.test(path.text))
          targets.push((value) => writeFile(scene, path, value))
      }
    }
    // What follows a here-document's marker on its line is kept inside the redirection.
    const rest = redirects.flatMap((one) => (one.type === 'heredoc_redirect' ? namedIn(one) : []))
    const piped = rest.find(({ type, field }) => type === 'pipeline' && field !== 'right')
    scene.at = place
    if (targets.length === 0 && !piped) read(fed, output)
    else {
      const printed = this.collect((out) => read(fed, out))
      scene.at = place
      for (const target of targets) target(printed)
      if (piped) this.read(piped, printed, output)
    }
    for (const next of rest) if (next.field === 'right') this.read(next, null, output)
  }

  private heredoc({ children }: Syntax): Value {
    const body = children.find(({ type }) => type === 'heredoc_body')
    const isLiteral = /['"\\]/.test(this.scene.textOf(children.find(({ type }) => type === 'heredoc_start')))
    if (!body) return silence()
    return isLiteral ? this.scene.literal(this.scene.textOf(body)) : quoted(this, body, body.start, body.end)
  }
}

export function readShell(scene: Scene, root: Syntax, output: Output): void {
  new ShellReader(scene).readAll(root, output)
}
