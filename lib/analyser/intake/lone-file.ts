import { messageOf, Refusal } from '@/lib/core/errors'
import { dig, isObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import type { Content } from '../content'
import { SKILL_FILE } from '../skills/layout'
import { decodeText } from '../text'
import { toolListContent } from '../tool-list'
import { CONTENT_LIMITS, inMib, tooLarge } from './limits'

function badToolList(problem: string): Refusal {
  return new Refusal(422, 'bad_tool_list', `It is not an MCP tool list: ${problem}.`)
}

/** Where a bare array, a result and a whole JSON-RPC response keep their tools. */
export const TOOLS_AT = [[], ['tools'], ['result', 'tools']]

function readToolJson(text: string): Content {
  const { toolListBytes } = CONTENT_LIMITS
  if (text.length > toolListBytes) throw tooLarge(`The tool list is larger than ${inMib(toolListBytes)}.`)
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch (error) {
    throw badToolList(`its JSON is not valid (${cleanText(messageOf(error), 120)})`)
  }
  const [tools, ...others] = TOOLS_AT.map((keys) => dig(json, ...keys)).filter(Array.isArray)
  if (!tools) throw badToolList('give an array of tools, an object with "tools", or a tools/list response')
  if (others.length > 0) throw badToolList('it has both "tools" and "result.tools"')
  if (tools.length > 0 && !tools.some((tool) => isObject(tool) && 'name' in tool)) {
    throw badToolList('none of its items has a name')
  }
  const instructions = [dig(json, 'instructions'), dig(json, 'result', 'instructions')]
  return toolListContent({
    tools,
    instructions: instructions.filter((item) => typeof item === 'string').join('\n'),
  })
}

/** A bracket also opens a Markdown link, so what follows it decides. */
const JSON_START = /^(?:\{|\[\s*(?:[{"\]/]|$)|\/[/*]|```json)/
/** A rule, a heading, a comment or a link begins it, or else frontmatter follows whatever does. */
const MARKDOWN = /^(?:---[ \t]*\n|#{1,6} |<!--|!?\[.{0,1000}\][(:[])|\n---[ \t]*\n(?:name|description):/

/** A tool list or a SKILL.md. `name` lets a Markdown file that looks like neither be taken for a skill. */
export function readLoneFile(bytes: Uint8Array, name = ''): Content {
  const { fileBytes } = CONTENT_LIMITS
  if (bytes.length > fileBytes) throw tooLarge(`The file is larger than ${inMib(fileBytes)}.`)
  const text = decodeText(bytes)?.text.trim()
  if (text === '') throw new Refusal(422, 'empty_content', 'The file is empty.')
  if (text !== undefined) {
    const isMarkdown = /\.md$/i.test(name)
    if (!isMarkdown && JSON_START.test(text)) return readToolJson(text)
    if (isMarkdown || MARKDOWN.test(text)) {
      return { kind: 'skills', files: new Map([[SKILL_FILE, bytes]]), links: new Map() }
    }
  }
  throw new Refusal(
    415,
    'unknown_format',
    'It is not a zip, a tarball, a SKILL.md or an MCP tool list in JSON.',
  )
}
