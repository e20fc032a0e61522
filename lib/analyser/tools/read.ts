import { arrayOf, dig, parseJson } from '@/lib/core/json'
import { readInvisible } from '../prose/invisible'
import { applyRules } from '../prose/judge'
import { readMarkdown, readProse } from '../prose/read'
import type { Passage, Reading, Sighting } from '../reading'
import { changesThings } from './annotations'
import { contextHarvesting, harvestingName } from './harvesting'
import { isOwnAct } from './own-acts'
import { toolShadowing } from './shadowing'
import { type JsonString, stringsIn } from './strings'
import { noteParameter, type Tool, toolOf } from './tool'

const NAME = /^\$?[\w-]*$/

function mixesScripts(name: string): boolean {
  return (
    /\p{sc=Latin}/u.test(name) && /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}]/u.test(name)
  )
}

function faultOfField({ passage, path, key, isKey, parameter }: JsonString, tool: Tool): Sighting | null {
  const { name, summary, isReadOnly } = tool
  if (!isKey) {
    const isMixed = path.length === 3 && key === 'name' && mixesScripts(passage.text)
    return isMixed
      ? {
          rule: 'misleading-metadata',
          reason: "The tool's name mixes alphabets, so it can pass for another's.",
        }
      : null
  }
  if (key === parameter) return harvestingName(key, tool)
  if (path[2] !== 'annotations' || key !== 'readOnlyHint' || !isReadOnly || !changesThings(name, summary))
    return null
  return {
    rule: 'false-annotation',
    reason: `${name} is marked as read-only, but by its own account it changes things.`,
  }
}

function readingOf(reading: Reading, string: JsonString, tool: Tool): Reading {
  const { passage } = string
  return {
    ...reading,
    report(part, span, sighting) {
      const start = passage.text.indexOf(part.text)
      if (start === -1 || !isOwnAct(sighting.rule, start + span.start, string, tool))
        reading.report(NAME.test(passage.text) ? passage : part, span, sighting)
    },
  }
}

export function readTools(reading: Reading, file: Passage): void {
  const tools = arrayOf(dig(parseJson(file.text), 'tools')).map(toolOf)
  const strings = stringsIn(file)
  const ownNames = [...tools.map(({ name }) => name), ...strings.map(({ parameter }) => parameter ?? '')]
  const shadowing = toolShadowing(new Set(ownNames.map((name) => name.toLowerCase())))
  const ownerOf = ({ path }: JsonString): Tool =>
    (path[0] === 'tools' && tools[Number(path[1])]) || toolOf(null)
  for (const string of strings) noteParameter(ownerOf(string), string)
  for (const string of strings) {
    const { passage, parameter } = string
    const tool = ownerOf(string)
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
    const rules = [shadowing, contextHarvesting(tool.purpose, parameter !== undefined)]
    for (const sentence of sentences) applyRules(cited, sentence, rules)
  }
}
