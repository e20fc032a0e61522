import { writeFile } from '../effects/files'
import { print } from '../effects/print'
import { judgeVariable } from '../effects/safeguards'
import { compare } from '../effects/verify'
import { childAt, namedIn, type Syntax } from '../parsers'
import type { Scene } from '../scene'
import { runCommand } from '../shell/run'
import { blend, concat, environmentVariable, known, labelsOf, listOf, unknown, type Value } from '../values'
import { CMDLETS, callMethod } from './cmdlets'

/** The grammar wraps every expression in one node for each level of precedence. */
function unwrapped(node: Syntax): Syntax {
  let inner = node
  while (
    inner.children.length === 1 &&
    inner.children[0]?.isNamed &&
    !/^(?:command|expandable_.*|argument_expression_list)$/.test(inner.type)
  )
    inner = inner.children[0]
  return inner
}

class PowerShellReader {
  private readonly variables = new Map<string, Value>()

  constructor(private readonly scene: Scene) {}

  read(given: Syntax | undefined, input: Value | null = null): Value {
    if (!given) return unknown()
    const { scene } = this
    const node = unwrapped(given)
    const parts = namedIn(node)
    const all = (): Value[] => parts.map((part) => this.read(part))
    return scene.descend(() => {
      switch (node.type) {
        case 'variable':
        case 'braced_variable':
          return this.named(scene.textOf(node))
        case 'verbatim_string_characters':
          return scene.literal(scene.textOf(node).slice(1, -1))
        case 'verbatim_here_string_characters':
          return scene.literal(scene.textOf(node).slice(2, -2))
        case 'expandable_string_literal':
          return this.expand(node, 1)
        case 'expandable_here_string_literal':
          return this.expand(node, 2)
        case 'type_literal':
          return known(scene.textOf(node))
        case 'assignment_expression':
          return this.assign(node)
        case 'command':
          return this.command(node, input)
        case 'pipeline_chain':
          return parts.reduce<Value | null>((fed, part) => this.read(part, fed), null) ?? unknown()
        case 'invokation_expression':
          return this.invoke(node)
        case 'member_access':
          return unknown(this.read(parts[0]).labels.filter(({ kind }) => kind !== 'secret'))
        case 'comparison_expression':
          compare(scene, all())
          return unknown()
        case 'additive_expression':
        case 'additive_argument_expression':
          return concat(all())
        case 'array_literal_expression':
        case 'argument_expression_list':
          return listOf(all())
        case 'parenthesized_expression':
        case 'sub_expression':
        case 'array_expression':
        case 'argument_list':
        case 'cast_expression':
          return all().at(-1) ?? unknown()
        case 'hash_literal_expression':
        case 'hash_literal_body':
        case 'hash_entry':
          return blend(all())
        default:
          if (node.children.length === 0) return this.bare(scene.textOf(node))
          all()
          return unknown()
      }
    })
  }

  private named(written: string): Value {
    const name = written.replace(/[${}]/g, '')
    if (/^env:/i.test(name)) return environmentVariable(name.slice(4))
    if (/^(?:home|profile)$/i.test(name)) return known(/home/i.test(name) ? '~' : '$PROFILE')
    return this.variables.get(name.toLowerCase()) ?? unknown()
  }

  /** A word outside quotes can hold variables too. */
  private bare(text: string): Value {
    return concat(
      text
        .split(/(\$(?:env:)?\w+)/i)
        .map((piece, at) => (at % 2 ? this.named(piece) : this.scene.literal(piece))),
    )
  }

  private expand(node: Syntax, quote: number): Value {
    const { scene } = this
    const parts: Value[] = []
    let at = node.start + scene.textOf(node).search(/["@]/) + quote
    for (const child of namedIn(node)) {
      parts.push(scene.literal(scene.source.slice(at, child.start)), this.read(child))
      at = child.end
    }
    return concat([...parts, scene.literal(scene.source.slice(at, node.end - quote))])
  }

  private assign(node: Syntax): Value {
    const name = /\$\{?([\w:]+)/.exec(this.scene.textOf(node.children[0]))?.[1] ?? ''
    const value = this.read(childAt(node, 'value'))
    this.scene.at = node
    judgeVariable(this.scene, name.replace(/^env:/i, ''), value)
    this.variables.set(name.toLowerCase(), value)
    return value
  }

  private invoke(node: Syntax): Value {
    const [owner, member, list] = namedIn(node)
    const self = this.read(owner)
    const args = this.read(childAt(list, 'argument_expression_list')).items ?? []
    this.scene.at = node
    return callMethod(this.scene, self, this.scene.textOf(member).toLowerCase(), args)
  }

  private command(node: Syntax, input: Value | null): Value {
    const { scene } = this
    const program = this.read(childAt(node, 'command_name'))
    const elements = namedIn(childAt(node, 'command_elements')).filter(
      ({ type }) => type !== 'command_argument_sep',
    )
    // Among a command's arguments, the grammar parts a method from its own.
    const args = elements.flatMap((element, at) => {
      if (/^(?:redirection|argument_list)$/.test(element.type)) return []
      const [list, access] = [elements[at + 1], unwrapped(element)]
      if (list?.type !== 'argument_list') return this.read(element)
      if (access.type !== 'member_access') return [this.read(element), this.read(list)]
      return this.invoke({ ...access, end: list.end, children: [...access.children, list] })
    })
    const name = program.text.toLowerCase()
    const run = (words: Value[], fed: Value | null): Value => runCommand(scene, words, fed)
    const cmdlet = CMDLETS.find(([names]) => names.test(name))?.[1]
    scene.at = node
    const output = cmdlet ? cmdlet({ scene, name, args, input, run }) : run([program, ...args], input)
    if (name === 'write-output' && labelsOf(output).length === 0) print(scene, output)
    for (const element of elements.filter(({ type }) => type === 'redirection')) {
      const path = this.read(namedIn(namedIn(element)[1]).at(-1))
      scene.at = node
      if (/^>/.test(scene.textOf(element))) writeFile(scene, path, output)
    }
    return output
  }
}

export function readPowerShell(scene: Scene, root: Syntax): void {
  new PowerShellReader(scene).read(root)
}
