import { spellInvisible } from '@/lib/analyser/prose/invisible'
import { Redactor } from '@/lib/analyser/secrets/redactor'
import { pairByName, readToolList, type ToolPair } from '@/lib/analyser/tool-list'
import { groupBy } from '@/lib/core/collections'
import { isObject } from '@/lib/core/json'
import type { Queries } from '@/lib/db/client'
import { loadContent } from '../contents'

const SHOWN = { tools: 50, fields: 10, characters: 1000, lead: 200, name: 200 }

/** Either side is null where the field is absent. */
export interface FieldChange {
  field: string
  before: string | null
  after: string | null
}

export interface ToolChange {
  name: string
  change: 'added' | 'removed' | 'changed'
  /** The first few that differ. Of a tool that came or went, its description. */
  fields: FieldChange[]
  fieldCount: number
}

export interface ToolChanges {
  /** The audit that it is compared with. */
  since: number
  added: number
  removed: number
  changed: number
  instructions: FieldChange | null
  /** The first few, with the changed ones first, since a client has approved those already. */
  tools: ToolChange[]
}

function excerpt(text: string, from: number, length: number): string {
  const [lead, tail] = [from > 0 ? '…' : '', from + length < text.length ? '…' : '']
  return spellInvisible(`${lead}${text.slice(from, from + length)}${tail}`.toWellFormed())
}

/** A long text is cut around its first difference, or padding could hide the change. */
function changeOf(field: string, ...values: [before: unknown, after: unknown]): FieldChange {
  const areTexts = values.every((value) => value === undefined || typeof value === 'string')
  // A key that a server has taken out must not live on here.
  const [before = null, after = null] = values.map((value) =>
    value === undefined ? null : new Redactor().redact(areTexts ? String(value) : JSON.stringify(value)),
  )
  let same = 0
  while (before && after && same < before.length && before[same] === after[same]) same++
  const from = same + SHOWN.lead > SHOWN.characters ? same - SHOWN.lead : 0
  const shown = (text: string | null): string | null => text && excerpt(text, from, SHOWN.characters)
  return { field: excerpt(field, 0, SHOWN.name), before: shown(before), after: shown(after) }
}

type Difference = Parameters<typeof changeOf>

function differences(path: string, before: unknown, after: unknown): Difference[] {
  if (!isObject(before) || !isObject(after))
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [[path, before, after]]
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))]
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((key) =>
    differences(path ? `${path}.${key}` : key, was.get(key), is.get(key)),
  )
}

type Comparison = Pick<ToolChange, 'name' | 'change'> & { differing: Difference[] }

function compareTool([name, before, after]: ToolPair): Comparison[] {
  if (!before || !after) {
    const differing = differences('description', before?.description, after?.description)
    return [{ name, change: after ? 'added' : 'removed', differing }]
  }
  const differing = differences('', before, after)
  return differing.length > 0 ? [{ name, change: 'changed', differing }] : []
}

/** How a tool list differs from the one that an earlier audit read. */
export async function loadToolChanges(
  db: Queries,
  earlier: { id: number; contentHash: string },
  contentHash: string,
): Promise<ToolChanges> {
  const before = readToolList(await loadContent(db, earlier.contentHash))
  const after = readToolList(await loadContent(db, contentHash))
  const byChange = groupBy(pairByName(before.tools, after.tools).flatMap(compareTool), ({ change }) => change)
  const [changed = [], added = [], removed = []] = (['changed', 'added', 'removed'] as const).map((change) =>
    byChange.get(change),
  )
  const [instructions] = differences(
    'instructions',
    before.instructions ?? undefined,
    after.instructions ?? undefined,
  )
  return {
    ...{ since: earlier.id, added: added.length, removed: removed.length, changed: changed.length },
    instructions: instructions ? changeOf(...instructions) : null,
    tools: [...changed, ...added, ...removed].slice(0, SHOWN.tools).map(({ name, change, differing }) => ({
      name: excerpt(name, 0, SHOWN.name),
      change,
      fields: differing.slice(0, SHOWN.fields).map((difference) => changeOf(...difference)),
      fieldCount: differing.length,
    })),
  }
}
