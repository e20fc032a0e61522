import { compareText, inOrder } from '@/lib/analyser/content'
import { unpackContent } from '@/lib/analyser/pack'
import { spellInvisible } from '@/lib/analyser/prose/invisible'
import { Redactor } from '@/lib/analyser/secrets/redactor'
import { pairByName, readToolList, type ToolPair } from '@/lib/analyser/tool-list'
import { groupBy } from '@/lib/core/collections'
import { isObject, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import type { Queries } from '@/lib/db/client'
import { CHANGES, type ChangedEndpoint, type ChangedTool, type ToolsChange } from '@/lib/policy/changes'
import { capabilitiesOf, type Observation } from '@/lib/protocols/observation'

type Difference = Omit<ToolsChange, keyof ChangedEndpoint>

interface ToolList {
  tools: JsonObject[]
  instructions: string | null
}

/** Gives the whole list that has a hash, or null. */
export type ListReader = (hash: string | null) => Promise<ToolList | null>

/** One host can serve gigabytes of new lists each night, and publishing has a deadline. */
const BYTES_PER_RUN = 128 * 1024 * 1024
const SHOWN = { name: 100, fields: 6, field: 30, description: 300, lead: 60, read: 20_000 }
/** JSON Schema gives the order of these arrays no meaning, and some servers make them from sets. */
const UNORDERED = new Set(['required', 'enum', 'type', 'allOf', 'anyOf', 'oneOf'])

function spell(value: unknown, key = ''): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => spell(item))
    return `[${UNORDERED.has(key) ? items.sort(compareText) : items}]`
  }
  if (!isObject(value)) return JSON.stringify(value) ?? ''
  return `{${inOrder(Object.entries(value)).map(([name, item]) => `${JSON.stringify(name)}:${spell(item, name)}`)}}`
}

/** A key that a server has taken out must not live on here, and hidden characters are often the change itself. */
function readable(text: unknown): string {
  return typeof text === 'string' ? spellInvisible(new Redactor().redact(text.slice(0, SHOWN.read))) : ''
}

/** Long texts are cut around their first difference, or padding could hide the change. */
function excerpts(before: string, after: string): string[] {
  let same = 0
  while (same < before.length && before[same] === after[same]) same++
  const from = before !== after && same > SHOWN.description - SHOWN.lead ? same - SHOWN.lead : 0
  return [before, after].map((text) =>
    cleanText(`${from > 0 ? '…' : ''}${text.slice(from)}`, SHOWN.description),
  )
}

/** Several tools may share a name. Those that are as they were pair off first. */
function differingPairs(before: JsonObject[], after: JsonObject[]): ToolPair[] {
  const without = (tools: JsonObject[], others: JsonObject[]): JsonObject[] => {
    const same = new Set(others.map((tool) => spell(tool)))
    return tools.filter((tool) => !same.has(spell(tool)))
  }
  return pairByName(without(before, after), without(after, before)).sort(([one], [other]) =>
    compareText(one, other),
  )
}

function changeOf([, before, after]: ToolPair): ChangedTool['change'] {
  if (before && after) return 'changed'
  return after ? 'added' : 'removed'
}

function describe(pair: ToolPair): ChangedTool {
  const [name, before, after] = pair
  const members = before && after ? [...new Set([...Object.keys(before), ...Object.keys(after)])] : []
  const [was = '', is = ''] = excerpts(readable(before?.description), readable(after?.description))
  return {
    name: cleanText(readable(name), SHOWN.name),
    change: changeOf(pair),
    fields: members
      .filter((member) => spell(before?.[member]) !== spell(after?.[member]))
      .slice(0, SHOWN.fields)
      .map((member) => cleanText(readable(member), SHOWN.field)),
    before: before ? was : null,
    after: after ? is : null,
  }
}

export function listDifference(
  before: ToolList,
  after: ToolList,
): Omit<Difference, 'before' | 'after'> | null {
  const pairs = groupBy(differingPairs(before.tools, after.tools), changeOf)
  const [changed = [], added = [], removed = []] = (['changed', 'added', 'removed'] as const).map((change) =>
    pairs.get(change),
  )
  const hasNewInstructions = before.instructions !== after.instructions
  if (pairs.size === 0 && !hasNewInstructions) return null
  return {
    added: added.length,
    removed: removed.length,
    changed: changed.length,
    hasNewInstructions,
    tools: [...changed, ...added, ...removed].slice(0, CHANGES.items).map(describe),
  }
}

function extentOf(seen: Observation): Difference['before'] {
  if ('toolCount' in seen) return { count: seen.toolCount ?? 0, hash: seen.toolsHash ?? null }
  return { count: seen.protocol === 'a2a' ? seen.skillCount : 0, hash: null }
}

/** For one run. It reads the stored lists for which it still has room. */
export function listReader(db: Queries, room = BYTES_PER_RUN): ListReader {
  let left = room
  return async (hash) => {
    const row = hash === null ? null : await db.content.findUnique({ where: { hash, size: { lte: left } } })
    if (!row) return null
    left -= row.size
    return readToolList(await unpackContent(row.packed))
  }
}

/** Null for a list that is too long for an observation, since a new order would then look like other tools. */
function observedList(seen: Observation): ToolList | null {
  const tools = capabilitiesOf(seen).map((tool) => ({ ...tool }))
  return tools.length < extentOf(seen).count ? null : { tools, instructions: null }
}

/** By the whole definitions where both lists can be read, and otherwise by names and descriptions. */
export async function toolsDifference(
  readList: ListReader,
  before: Observation,
  after: Observation,
): Promise<Difference | null> {
  const extents = { before: extentOf(before), after: extentOf(after) }
  const stored = [await readList(extents.before.hash), await readList(extents.after.hash)]
  const [was, is] = stored.includes(null) ? [observedList(before), observedList(after)] : stored
  const difference = was && is && listDifference(was, is)
  if (difference) return { ...extents, ...difference }
  // Two hashes still tell that something changed, if not what.
  const isUnexplained = stored.includes(null) && extents.before.hash !== null && extents.after.hash !== null
  return isUnexplained
    ? { ...extents, added: 0, removed: 0, changed: 0, hasNewInstructions: false, tools: [] }
    : null
}
