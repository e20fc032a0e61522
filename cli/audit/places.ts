import { readFile, stat } from 'node:fs/promises'
import { basename, isAbsolute, relative, sep } from 'node:path'
import { findNodeAtLocation, getLocation, parseTree } from 'jsonc-parser'
import type { Content } from '@/lib/analyser/content'
import { archiveFormatOf } from '@/lib/analyser/intake/archive'
import { TOOLS_AT } from '@/lib/analyser/intake/lone-file'
import { printablePath } from '@/lib/analyser/quote'
import { lineAt } from '@/lib/analyser/reading'
import { decodeText } from '@/lib/analyser/text'
import { nameOfTool, readToolList, TOOLS_FILE } from '@/lib/analyser/tool-list'
import { dig, parseJson } from '@/lib/core/json'

interface Place {
  file: string
  line: number
}

/** From a place in a report to the one that an editor would open. */
export type Locator = (place: Place) => Place

/** A report cites a tool list in its sorted form. This finds the same value in the file as it was written. */
function toolLineFinder(content: Content, written: string): (line: number) => number {
  const sorted = new TextDecoder().decode(content.files.get(TOOLS_FILE))
  const starts = [...sorted.matchAll(/^ */gm)].map(({ index, 0: indent }) => index + indent.length + 1)
  const { tools } = readToolList(content)
  const json = parseJson(written)
  const at = TOOLS_AT.find((keys) => Array.isArray(dig(json, ...keys))) ?? []
  const names = [dig(json, ...at)].flat().map(nameOfTool)
  const tree = parseTree(written)
  return (line) => {
    const [member = '', index, ...rest] = getLocation(sorted, starts[line - 1] ?? 0).path
    const keys =
      member === 'tools'
        ? [...at, names.indexOf(nameOfTool(tools[Number(index)])), ...rest]
        : [...at.slice(0, -1), member]
    const node = tree && findNodeAtLocation(tree, keys)
    return lineAt({ file: TOOLS_FILE, line: 1, text: written }, node?.offset ?? 0)
  }
}

/** Paths are from the working folder where they can be, which is what terminals and code scanning link to. */
export async function locatorFor(path: string, content: Content): Promise<Locator> {
  const fromHere = printablePath(relative('.', path).split(sep).join('/'))
  const isHere = !fromHere.startsWith('..') && !isAbsolute(fromHere)
  if ((await stat(path)).isDirectory()) {
    return ({ file, line }) => ({ file: isHere && fromHere ? `${fromHere}/${file}` : file, line })
  }
  const bytes = await readFile(path)
  if (archiveFormatOf(bytes) !== null) return (place) => place
  const file = isHere ? fromHere : printablePath(basename(path))
  if (content.kind === 'skills') return ({ line }) => ({ file, line })
  const lineOf = toolLineFinder(content, decodeText(bytes)?.text ?? '')
  return ({ line }) => ({ file, line: lineOf(line) })
}
