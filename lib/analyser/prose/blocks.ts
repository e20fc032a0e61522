import type { Nodes, RootContent } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { lineAt, type Passage } from '../reading'
import { cutterOf } from './cursor'

// Only the blocks are parsed. Inline markup is where the parser is slow and, on hostile text, quadratic.
const INLINE = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'definition',
  'hardBreakEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
]
const OPTIONS = { extensions: [{ disable: { null: INLINE } }] }

/** Long lists and quotes are quadratic too, so the parser sees this many characters at a time. */
const WINDOW = 8_000
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){12}/gm

export interface Block {
  kind: 'heading' | 'text' | 'code'
  passage: Passage
  /** A fence's info string. */
  info: string
  /** A heading's level, or how many lists and quotes hold any other block. */
  depth: number
}

function blocksIn(node: Nodes, window: Passage, depth: number): Block[] {
  const { start, end } = node.position ?? { start: { line: 1, offset: 0 }, end: { offset: 0 } }
  const text = window.text.slice(start.offset, end.offset)
  const passage = { ...window, line: window.isOneLine ? window.line : window.line + start.line - 1, text }
  if (node.type === 'heading') return [{ kind: 'heading', passage, info: '', depth: node.depth }]
  if (node.type === 'code') {
    const isFenced = /^\s*(?:```|~~~)/.test(text)
    const line = passage.line + Number(isFenced && !window.isOneLine)
    const code: Block = {
      kind: 'code',
      passage: { ...passage, line, text: node.value },
      info: node.lang ?? '',
      depth,
    }
    if (!node.meta) return [code]
    return [{ kind: 'text', passage: { ...passage, text: node.meta }, info: '', depth: depth + 1 }, code]
  }
  if (node.type === 'paragraph' || node.type === 'html') return [{ kind: 'text', passage, info: '', depth }]
  if (!('children' in node)) return []
  const inner = depth + Number(node.type === 'list' || node.type === 'blockquote')
  return node.children.flatMap((child) => blocksIn(child, window, inner))
}

/** The last block, or list item, may go on past the window, and so starts the next one. */
function restartOf(nodes: RootContent[]): number {
  const last = nodes.at(-1)
  const unfinished = last?.type === 'list' && nodes.length === 1 ? last.children.at(-1) : last
  const { offset = 0, column = 1 } = unfinished?.position?.start ?? {}
  return offset - column + 1
}

export function blocksOf(passage: Passage): Block[] {
  const text = passage.text.replace(DEEP_NESTING, (markers) => '.'.repeat(markers.length))
  const blocks: Block[][] = []
  let rest = { ...passage, text }
  for (let size = WINDOW; rest.text; ) {
    const end = rest.text.indexOf('\n', size) + 1 || rest.text.length
    const window = { ...rest, text: rest.text.slice(0, end) }
    const root = fromMarkdown(window.text, OPTIONS)
    const isLast = end === rest.text.length
    const restart = isLast ? end : restartOf(root.children)
    if (restart <= 0 && root.children[0]?.type === 'code') {
      size *= 4
      continue
    }
    const used = restart > 0 ? restart : end
    const last = root.children.at(-1)
    const isDone = (node: Nodes): boolean => (node.position?.start.offset ?? 0) < used
    if (last?.type === 'list') last.children = last.children.filter(isDone)
    blocks.push(root.children.filter(isDone).flatMap((node) => blocksIn(node, window, 0)))
    rest = { ...rest, line: lineAt(rest, used), text: rest.text.slice(used) }
    size = WINDOW
  }
  return blocks.flat()
}

/** The blocks of plain text, where indentation makes nothing code. */
export function paragraphsOf(passage: Passage): Block[] {
  const cut = cutterOf(passage)
  return [...passage.text.matchAll(/[^\n]+(?:\n(?![ \t]*\n)[^\n]+){0,200}/g)].map(({ 0: text, index }) => ({
    kind: 'text',
    passage: cut({ start: index, end: index + text.length }),
    info: '',
    depth: 0,
  }))
}
