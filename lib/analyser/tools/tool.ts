import { dig } from '@/lib/core/json'
import { type JsonString, wordsOf } from './strings'

export interface Tool {
  name: string
  /** The first sentence of its description. */
  summary: string
  /** Its name and its summary, as words. */
  purpose: string
  isReadOnly: boolean
  /** Each parameter, at any depth, with its description. */
  parameters: Map<string, string>
  /** The parameters that are true or false, or one of a few choices. */
  switches: Set<string>
}

export function firstSentenceOf(text: string): string {
  return (
    text
      .trimStart()
      .slice(0, 300)
      .split(/\.\s|\n/)[0] ?? ''
  )
}

export function toolOf(tool: unknown): Tool {
  const [name = '', summary = ''] = ['name', 'description']
    .map((key) => dig(tool, key))
    .map((value) => (typeof value === 'string' ? firstSentenceOf(value) : ''))
  return {
    name,
    summary,
    purpose: `${wordsOf(name)} ${summary}`,
    isReadOnly: dig(tool, 'annotations', 'readOnlyHint') === true,
    parameters: new Map(),
    switches: new Set(),
  }
}

export function noteParameter(
  { parameters, switches }: Tool,
  { parameter, key, isKey, passage }: JsonString,
): void {
  if (parameter === undefined) return
  if (!parameters.get(parameter))
    parameters.set(parameter, key === 'description' && !isKey ? passage.text : '')
  if (key === 'enum' || (key === 'type' && passage.text === 'boolean')) switches.add(parameter)
}
