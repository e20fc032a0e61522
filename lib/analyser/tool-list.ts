import { groupBy } from '@/lib/core/collections'
import { arrayOf, dig, isObject, type JsonObject, parseJson } from '@/lib/core/json'
import { formatCount } from '@/lib/core/text'
import { type Content, compareText, inOrder } from './content'
import { CONTENT_LIMITS, inMib, tooLarge } from './intake/limits'

export const TOOLS_FILE = 'tools.json'

/** A copy with every object's keys in order. Indentation is counted, since it can multiply the size. */
function withSortedKeys(root: unknown): unknown {
  const { jsonDepth, toolListBytes } = CONTENT_LIMITS
  let size = 0
  function copy(value: unknown, depth: number): unknown {
    size += 2 * depth + (typeof value === 'string' ? value.length : 1)
    if (depth > jsonDepth) throw tooLarge(`The tool list is nested more than ${jsonDepth} levels deep.`)
    if (size > toolListBytes) throw tooLarge(`The tool list is larger than ${inMib(toolListBytes)}.`)
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1))
    if (!isObject(value)) return value
    return Object.fromEntries(
      inOrder(Object.entries(value)).map(([key, item]) => [key, copy(item, depth + 1)]),
    )
  }
  return copy(root, 0)
}

export function nameOfTool(tool: unknown): string {
  const name = dig(tool, 'name')
  return typeof name === 'string' ? name : ''
}

export type ToolPair = [name: string, before: JsonObject | undefined, after: JsonObject | undefined]

/** Two versions of a list, tool by tool. Several tools may share a name, and are then paired in order. */
export function pairByName(before: JsonObject[], after: JsonObject[]): ToolPair[] {
  const [was, is] = [groupBy(before, nameOfTool), groupBy(after, nameOfTool)]
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((name) => {
    const [old = [], fresh = []] = [was.get(name), is.get(name)]
    const longer = old.length > fresh.length ? old : fresh
    return longer.map((_, index): ToolPair => [name, old[index], fresh[index]])
  })
}

/** One form for a tool list, whatever the order of its tools and keys. Past the limits, it throws a `Refusal`. */
export function toolListContent(list: { tools: unknown[]; instructions?: string | null }): Content {
  if (list.tools.length > CONTENT_LIMITS.tools)
    throw tooLarge(
      `The tool list has more than ${formatCount(CONTENT_LIMITS.tools)} tools, which is the limit.`,
    )
  const tools = arrayOf(withSortedKeys(list.tools))
    .map((tool) => ({ tool, name: nameOfTool(tool), json: JSON.stringify(tool) }))
    .sort((one, other) => compareText(one.name, other.name) || compareText(one.json, other.json))
    .map(({ tool }) => tool)
  const text = `${JSON.stringify({ instructions: list.instructions || undefined, tools }, null, 2)}\n`
  return { kind: 'tools', files: new Map([[TOOLS_FILE, new TextEncoder().encode(text)]]), links: new Map() }
}

export function readToolList(content: Content): { tools: JsonObject[]; instructions: string | null } {
  const list = parseJson(new TextDecoder().decode(content.files.get(TOOLS_FILE)))
  const instructions = dig(list, 'instructions')
  return {
    tools: arrayOf(dig(list, 'tools')).filter(isObject),
    instructions: typeof instructions === 'string' ? instructions : null,
  }
}
