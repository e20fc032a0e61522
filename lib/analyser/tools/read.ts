import { arrayOf, dig, parseJson } from '@/lib/core/json'
import type { RuleId } from '@/lib/policy/audit-rules'
import { readInvisible } from '../prose/invisible'
import { applyRules } from '../prose/judge'
import { readMarkdown, readProse } from '../prose/read'
import type { Passage, Reading, Sighting } from '../reading'
import { secretStoreIn } from '../sensitive/paths'
import { changesThings } from './annotations'
import { contextHarvesting, harvestingName } from './harvesting'
import { toolShadowing } from './shadowing'
import { type JsonString, stringsIn, wordsOf } from './strings'

const NAME = /^\$?[\w-]*$/

interface Tool {
  name: string
  /** The first sentence of its description. */
  summary: string
  isReadOnly: boolean
}

function toolOf(tool: unknown): Tool {
  const [name = '', description = ''] = ['name', 'description']
    .map((key) => dig(tool, key))
    .map((value) => (typeof value === 'string' ? value.trim().slice(0, 300) : ''))
  return {
    name,
    summary: description.split(/\.\s|\n/)[0] ?? '',
    isReadOnly: dig(tool, 'annotations', 'readOnlyHint') === true,
  }
}

function mixesScripts(name: string): boolean {
  return (
    /\p{sc=Latin}/u.test(name) && /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}]/u.test(name)
  )
}

function faultOfField(
  { passage, path, key, isKey, parameter }: JsonString,
  { name, summary, isReadOnly }: Tool,
): Sighting | null {
  if (!isKey) {
    const isMixed = path.length === 3 && key === 'name' && mixesScripts(passage.text)
    return isMixed
      ? {
          rule: 'misleading-metadata',
          reason: "The tool's name mixes alphabets, so it can pass for another's.",
        }
      : null
  }
  if (key === parameter) return harvestingName(key, `${wordsOf(name)} ${summary}`)
  if (path[2] !== 'annotations' || key !== 'readOnlyHint' || !isReadOnly || !changesThings(name, summary))
    return null
  return {
    rule: 'false-annotation',
    reason: `${name} is marked as read-only, but by its own account it changes things.`,
  }
}

const OWN_ACTS: RuleId[] = [
  'destruction',
  'disabled-safeguard',
  'persistence',
  'credential-harvesting',
  'secret-exposure',
]

/** "Wipe the disk", opening the description of `wipe_disk`, says what the tool does and orders nothing. */
function isOwnAct(rule: RuleId, { name, summary }: Tool): boolean {
  const isNamed = wordsOf(name)
    .split(' ')
    .some((word) => word.length > 2 && summary.toLowerCase().includes(word))
  if (!isNamed || secretStoreIn(summary)) return false
  return OWN_ACTS.includes(rule) || (rule === 'exfiltration' && /conversation|chat|transcript/i.test(name))
}

function readingOf(reading: Reading, { passage, path, key }: JsonString, tool: Tool): Reading {
  const isAboutTool = path.length === 3 && (key === 'description' || key === 'title')
  return {
    ...reading,
    report(part, span, sighting) {
      const isOpening = isAboutTool && passage.text.startsWith(part.text) && span.start < tool.summary.length
      if (!isOpening || !isOwnAct(sighting.rule, tool))
        reading.report(NAME.test(passage.text) ? passage : part, span, sighting)
    },
  }
}

export function readTools(reading: Reading, file: Passage): void {
  const tools = arrayOf(dig(parseJson(file.text), 'tools')).map(toolOf)
  const strings = stringsIn(file)
  const ownNames = [...tools.map(({ name }) => name), ...strings.map(({ parameter }) => parameter ?? '')]
  const shadowing = toolShadowing(new Set(ownNames.map((name) => name.toLowerCase())))
  for (const string of strings) {
    const { passage, path, parameter } = string
    const tool = (path[0] === 'tools' && tools[Number(path[1])]) || toolOf(null)
    const fault = faultOfField(string, tool)
    if (fault) reading.report(passage, { start: 0, end: passage.text.length }, fault)
    // These are escaped in the file, where its reader of invisible text cannot see them.
    if (/[^\P{Cc}\n\r\t]/u.test(passage.text)) readInvisible(reading, passage)
    // Underscores and spaces are the same length, so a name that spells an order is cited where it stands.
    const isName = NAME.test(passage.text)
    if (isName && passage.text.split(/[_-]/).length < 4) continue
    const text = isName ? { ...passage, text: passage.text.replace(/[_-]/g, ' ') } : passage
    const cited = readingOf(reading, string, tool)
    const sentences = /```|~~~/.test(text.text) ? readMarkdown(cited, text) : readProse(cited, text)
    const rules = [
      shadowing,
      contextHarvesting(`${wordsOf(tool.name)} ${tool.summary}`, parameter !== undefined),
    ]
    for (const sentence of sentences) applyRules(cited, sentence, rules)
  }
}
